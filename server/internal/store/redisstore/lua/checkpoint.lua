-- ARGV: born, seq, mark, snapshot, and the first seq to keep in the stream.
local room = redis.call('HMGET', head, 'born', 'base', 'base_mark')
if room[1] ~= ARGV[1] then
  return redis.error_reply('NOTFOUND room')
end
local seq, base = tonumber(ARGV[2]), tonumber(room[2] or 0)
if seq < base or seq == base and room[3] == ARGV[3] then
  return 'ok'
end
local found = redis.call('XRANGE', log, ARGV[2], '+', 'COUNT', 1)[1]
if not found then
  return redis.error_reply('DIVERGED log')
end
local first, mark = string.match(found[2][2], '^c(%d+) %d+ %d+ (%d+)')
if seq < tonumber(first) or digits(mark + (seq - first)) ~= ARGV[3] then
  return redis.error_reply('DIVERGED log')
end
redis.call('HSET', head, 'base', ARGV[2], 'base_mark', ARGV[3], 'snapshot', ARGV[4])
redis.call('XTRIM', log, 'MINID', ARGV[5])
return 'ok'
