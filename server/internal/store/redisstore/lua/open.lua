-- ARGV: the most bytes to return. Returns born, the snapshot's seq and mark, the snapshot, and every chunk
-- after it.
local room = redis.call('HMGET', head, 'born', 'base', 'base_mark')
if not room[1] then
  return redis.error_reply('NOTFOUND room')
end
local base = room[2] or '0'
local reply, size = { room[1], base, room[3] or '0', '' }, redis.call('HSTRLEN', head, 'snapshot')
for _, found in ipairs(redis.call('XRANGE', log, digits(base + 1), '+')) do
  reply[#reply + 1] = found[2][2]
  size = size + #found[2][2]
end
if size > tonumber(ARGV[1]) then
  return redis.error_reply('LARGE ' .. digits(size))
end
reply[4] = redis.call('HGET', head, 'snapshot') or ''
return reply
