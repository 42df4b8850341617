-- KEYS: the format, the nodes by the time at which each counts as dead, and the mark of an unfinished fill.
-- ARGV: this build's format, the node, its lifetime (0 to leave), and 1 if it is the one that fills.
-- Returns Redis's clock.
if ARGV[4] ~= '1' and redis.call('EXISTS', KEYS[3]) == 1 then
  return redis.error_reply('FILLING game')
end
local format = redis.call('GET', KEYS[1])
if not format then
  redis.call('SET', KEYS[1], ARGV[1])
elseif (tonumber(format) or math.huge) > tonumber(ARGV[1]) then
  return redis.error_reply('NEWER format')
end
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', KEYS[2], string.format('%.0f', now + ARGV[3]), ARGV[2])
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', string.format('%.0f', now))
return now
