-- KEYS has pairs of an old name and a new one. Returns how many keys it renamed.
-- ARGV[1], if given, asks for a tombstone under the first old name, and is its lifetime in ms or 0 for none.
-- A tombstone is a set, which no key of a game is, so any script of an older release fails on it.
local moved = 0
for i = 1, #KEYS, 2 do
  local kind = redis.call('TYPE', KEYS[i]).ok
  if kind ~= 'none' and kind ~= 'set' then
    redis.call('RENAME', KEYS[i], KEYS[i + 1])
    moved = moved + 1
  end
end
if ARGV[1] and redis.call('SADD', KEYS[1], 'moved') == 1 and ARGV[1] ~= '0' then
  redis.call('PEXPIRE', KEYS[1], ARGV[1])
end
return moved
