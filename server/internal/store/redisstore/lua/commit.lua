-- KEYS[1] marks this change as made, so that it can be sent again when its answer is lost. KEYS[2] exists
-- during an export, and is then told what changes. Each other key has three ARGV, a verb and two operands,
-- after the mark's lifetime. Expectations come first.
if redis.call('EXISTS', KEYS[1]) == 1 then
  return 'ok'
end
local exporting = redis.call('EXISTS', KEYS[2]) == 1
for i = 3, #KEYS do
  local key, verb, a, b = KEYS[i], ARGV[3 * i - 7], ARGV[3 * i - 6], ARGV[3 * i - 5]
  if verb == 'expect' then
    if (redis.call('GET', key) or '') ~= a then
      return redis.error_reply('CONFLICT value')
    end
  elseif verb == 'fewer' then
    if redis.call('ZCARD', key) >= tonumber(b) then
      return redis.error_reply('CONFLICT index')
    end
  elseif verb == 'at most' then
    if tonumber(redis.call('GET', key) or '0') > tonumber(b) then
      return redis.error_reply('CONFLICT number')
    end
  elseif verb == 'increase' then
    if redis.call('INCRBY', key, a) == 0 then
      redis.call('DEL', key)
    elseif b ~= '0' then
      redis.call('PEXPIRE', key, b, 'NX')
    end
  elseif verb == 'put' and b == '0' then
    redis.call('SET', key, a)
  elseif verb == 'put' then
    redis.call('SET', key, a, 'PX', b)
  elseif verb == 'delete' then
    redis.call('DEL', key)
  elseif verb == 'add' then
    redis.call('ZADD', key, b, a)
  else
    redis.call('ZREM', key, a)
  end
  if exporting and (verb == 'add' or verb == 'remove') then
    redis.call('RPUSH', KEYS[2], key .. ' ' .. a)
  elseif exporting and (verb == 'put' or verb == 'delete' or verb == 'increase') then
    redis.call('RPUSH', KEYS[2], key)
  end
end
redis.call('SET', KEYS[1], '1', 'PX', ARGV[1])
return 'ok'
