-- ARGV: the export's id, and how far it has read its list of changes. Returns "more" or "end". Then follow, for each
-- further change, its name, what is there now or nothing, and a value's time to live.
if redis.call('LINDEX', KEYS[1], 0) ~= ARGV[1] then
  return redis.error_reply('CONFLICT export')
end
local reply, budget, read = { 'more' }, 1048576, tonumber(ARGV[2])
for _, name in ipairs(redis.call('LRANGE', KEYS[1], read + 1, read + 1000)) do
  local index, member = string.match(name, '^(%S+) (.*)$')
  local found
  if index then
    found = redis.call('ZSCORE', index, member) or ''
  else
    found = redis.call('GET', name) or ''
  end
  reply[#reply + 1] = name
  reply[#reply + 1] = found
  reply[#reply + 1] = string.format('%.0f', index and -1 or redis.call('PTTL', name))
  read, budget = read + 1, budget - #found
  if budget <= 0 then
    break
  end
end
if read + 1 == redis.call('LLEN', KEYS[1]) then
  reply[1] = 'end'
end
return reply
