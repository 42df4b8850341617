-- Returns born, the snapshot's seq and mark, the snapshot, and every chunk after it.
local room = redis.call('HMGET', head, 'born', 'base', 'base_mark', 'snapshot')
if not room[1] then
  return redis.error_reply('NOTFOUND room')
end
local base = room[2] or '0'
return add_chunks_from(base + 1, { room[1], base, room[3] or '0', room[4] or '' })
