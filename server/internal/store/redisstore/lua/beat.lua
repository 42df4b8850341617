-- KEYS: the nodes, scored by the time at which each counts as dead; then, optionally, the format and the
-- mark of an unfinished fill.
-- ARGV: the newest format that this build reads; the node; a heartbeat's lifetime; 1 if the node leaves; 1 if it is the one that
-- fills; what it takes Redis's clock to be, or 0; the format of a new game; and the length of the rest that the node
-- begins, or 0, and of the longest rest.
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

-- A node that rests is listed with this ending, and may stay silent for longer.
local RESTING = '/resting'

-- Gives one lifetime from now to the nodes whose scores lie above a time: to all, or to those that have more.
local function renew(above, all)
  local found = redis.call('ZRANGE', nodes, '(' .. digits(above), '+inf', 'BYSCORE', 'WITHSCORES')
  for i = 1, #found, 2 do
    local ends = now + lifetime + (found[i]:sub(-#RESTING) == RESTING and ARGV[9] or 0)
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

local node, former, rest = ARGV[2], ARGV[2] .. RESTING, tonumber(ARGV[8])
if rest > 0 then
  node, former = former, node
end
if ARGV[4] == '1' then
  redis.call('ZREM', nodes, node, former)
elseif redis.call('ZADD', nodes, digits(now + rest + lifetime), node) == 1 then
  redis.call('ZREM', nodes, former)
end
redis.call('ZREMRANGEBYSCORE', nodes, '-inf', digits(now))
return now
