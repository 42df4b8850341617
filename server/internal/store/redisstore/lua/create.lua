-- ARGV: the first mark, which also names this life of the room; the first entry.
local born = redis.call('HGET', head, 'born')
if born then
  return born == ARGV[1] and 'ok' or redis.error_reply('EXISTS room')
end
redis.call('DEL', log)
redis.call('HSET', head, 'born', ARGV[1])
add_chunk(0, '0', '1', ARGV[1], digits(now_ms()), ARGV[2])
return 'ok'
