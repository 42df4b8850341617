-- KEYS: the nodes, scored by the time at which each counts as dead; then, optionally, the format and the
-- mark of an unfinished fill.
-- ARGV: the newest format that this build reads; the node; a heartbeat's lifetime; 1 if the node leaves; 1 if it is the one that
-- fills; what it takes Redis's clock to be, or 0; and the format of a new game.
-- Returns Redis's clock.
local nodes, lifetime, expected = KEYS[1], tonumber(ARGV[3]), tonumber(ARGV[6])
if #KEYS > 1 then
  if ARGV[5] ~= '1' and redis.call('EXISTS', KEYS[3]) == 1 then
    return redis.error_reply('FILLING game')
  end
  local format = redis.call('GET', KEYS[2])
  if not format then
    redis.call('SET', KEYS[2], ARGV[7])
  elseif (tonumber(format) or math.huge) > tonumber(ARGV[1]) then
    return redis.error_reply('NEWER format')
  end
end
local now = now_ms()

-- Gives one lifetime from now to the nodes whose scores lie in a range.
local function renew(above, up_to)
  for _, node in ipairs(redis.call('ZRANGE', nodes, '(' .. digits(above), up_to, 'BYSCORE')) do
    redis.call('ZADD', nodes, digits(now + lifetime), node)
  end
end
-- If the clock has stepped back, dead nodes would count as alive until it had caught up.
renew(now + lifetime, '+inf')
-- If it has stepped ahead, live nodes would count as dead until their next heartbeat.
if expected > 0 and now - expected > 1000 then
  renew(expected, '+inf')
end

if ARGV[4] == '1' then
  redis.call('ZREM', nodes, ARGV[2])
else
  redis.call('ZADD', nodes, digits(now + lifetime), ARGV[2])
end
redis.call('ZREMRANGEBYSCORE', nodes, '-inf', digits(now))
return now
