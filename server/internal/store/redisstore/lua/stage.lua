-- Shared by the scripts of a conversion, whose first KEYS are the format and the stage. ARGV[1] is this build's format.
-- The stage is stored as "moving" while keys move to this format's names, and as "converting" from then to the end.
local function stage()
  if (tonumber(redis.call('GET', KEYS[1])) or math.huge) < tonumber(ARGV[1]) then
    return 'older'
  end
  return redis.call('GET', KEYS[2]) or 'done'
end

