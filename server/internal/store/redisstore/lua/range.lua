-- ARGV: lowest score, highest score, offset, limit. It goes by rank, since LIMIT walks its whole offset.
local below = redis.call('ZCOUNT', KEYS[1], '-inf', '(' .. ARGV[1])
local first = below + ARGV[3]
local last = math.min(first + ARGV[4], below + redis.call('ZCOUNT', KEYS[1], ARGV[1], ARGV[2])) - 1
if last < first then
  return {}
end
return redis.call('ZRANGE', KEYS[1], first, last, 'WITHSCORES')
