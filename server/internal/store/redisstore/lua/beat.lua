-- KEYS: the nodes, scored by the time at which each counts as dead; then, optionally, the format, the mark of an
-- unfinished fill, and the stage of a conversion.
-- Returns Redis's clock.
local nodes, format, node, lifetime = KEYS[1], tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3])
local leaving, filling = ARGV[4] == '1', ARGV[5] == '1'
-- What the node takes Redis's clock to be, or 0.
local expected = tonumber(ARGV[6])
-- Whether the node has found the store converted, and so may be serving.
local serving = ARGV[7] == '1'
-- The length of the idle period that the node begins, or 0, and the length of the longest.
local idle, longest_idle = tonumber(ARGV[8]), tonumber(ARGV[9])

if #KEYS > 1 then
  if not filling and redis.call('EXISTS', KEYS[3]) == 1 then
    return redis.error_reply('FILLING game')
  end
  local stored = redis.call('GET', KEYS[2])
  if not stored then
    redis.call('SET', KEYS[2], format)
  elseif (tonumber(stored) or math.huge) > format then
    return redis.error_reply('NEWER format')
  elseif serving and not leaving and (tonumber(stored) < format or redis.call('EXISTS', KEYS[4]) == 1) then
    return redis.error_reply('OUTDATED format')
  end
end
local now = now_ms()

-- An idle node is listed with this ending, and may stay silent for longer.
local IDLE = '/idle'

-- Gives one lifetime from now to the nodes whose scores lie above a time: to all, or to those that have more.
local function renew(above, all)
  local found = redis.call('ZRANGE', nodes, '(' .. digits(above), '+inf', 'BYSCORE', 'WITHSCORES')
  for i = 1, #found, 2 do
    local ends = now + lifetime + (found[i]:sub(-#IDLE) == IDLE and longest_idle or 0)
    if all or tonumber(found[i + 1]) > ends then
      redis.call('ZADD', nodes, digits(ends), found[i])
    end
  end
end
-- If the clock has stepped back, dead nodes would count as alive until it had caught up.
renew(now + lifetime, false)
-- If it has stepped ahead, live nodes would count as dead until their next heartbeat.
if expected > 0 and now - expected > 1000 then
  renew(expected, true)
end

local former = node .. IDLE
if idle > 0 then
  node, former = former, node
end
if leaving then
  redis.call('ZREM', nodes, node, former)
elseif redis.call('ZADD', nodes, digits(now + idle + lifetime), node) == 1 then
  redis.call('ZREM', nodes, former)
end
redis.call('ZREMRANGEBYSCORE', nodes, '-inf', digits(now))
return now
