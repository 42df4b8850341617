-- ARGV: born, count, mark, entries, the channel (empty if the caller publishes), and the earliest stamp.
local room = redis.call('HMGET', head, 'born', 'seq', 'mark', 'at')
if room[1] ~= ARGV[1] then
  return redis.error_reply('NOTFOUND room')
end
local at = digits(math.max(now_ms(), tonumber(room[4]), tonumber(ARGV[6])))
local chunk = add_chunk(tonumber(room[2]), room[3], ARGV[2], ARGV[3], at, ARGV[4])
if ARGV[5] ~= '' then
  -- The entries are stored whatever happens to this, and followers repair a gap.
  redis.pcall('PUBLISH', ARGV[5], chunk)
end
return chunk
