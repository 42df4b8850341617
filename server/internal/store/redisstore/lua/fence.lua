-- Raises the format, which older nodes refuse, unless one of them is alive. Returns the stage.
-- KEYS[3] lists the older nodes, scored by the time at which each counts as dead. ARGV[2] is the longest that such a
-- time can lie ahead, and ARGV[3] is 1 once those whose time has passed have had a chance to come back.
if stage() ~= 'older' then
  return stage()
end
local nodes, now = KEYS[3], now_ms()
-- If the clock has stepped back, dead nodes would count as alive until it had caught up.
local latest = digits(now + ARGV[2])
for _, node in ipairs(redis.call('ZRANGE', nodes, '(' .. latest, '+inf', 'BYSCORE')) do
  redis.call('ZADD', nodes, latest, node)
end
if redis.call('ZCOUNT', nodes, '(' .. digits(now), '+inf') > 0 then
  return redis.error_reply('OLDER nodes')
end
if ARGV[3] ~= '1' and redis.call('EXISTS', nodes) == 1 then
  return 'older'
end
redis.call('SET', KEYS[2], 'moving')
redis.call('SET', KEYS[1], ARGV[1])
redis.call('DEL', nodes)
return 'moving'
