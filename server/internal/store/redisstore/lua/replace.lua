-- ARGV: the seq and mark of the room's newest entry, and the snapshot that ends with it.
local room = redis.call('HMGET', head, 'seq', 'mark')
if room[1] ~= ARGV[1] or room[2] ~= ARGV[2] then
  return redis.error_reply('DIVERGED log')
end
redis.call('HSET', head, 'base', ARGV[1], 'base_mark', ARGV[2], 'snapshot', ARGV[3])
redis.call('UNLINK', log)
return 'ok'
