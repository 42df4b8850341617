-- ARGV: born, and the seq and mark of the reader's last entry. Returns the chunks after that entry,
-- and leaves it to the reader to check that they follow it.
local room = redis.call('HMGET', head, 'born', 'seq', 'mark')
if room[1] ~= ARGV[1] then
  return redis.error_reply('NOTFOUND room')
end
if room[2] == ARGV[2] and room[3] == ARGV[3] then
  return {}
end
local chunks = add_chunks_from(ARGV[2] + 1, {})
return #chunks > 0 and chunks or redis.error_reply('DIVERGED log')
