-- ARGV: born, the snapshot's seq, the snapshot, the newest stamp, then count, mark, stamp and entries
-- for each chunk. The snapshot's entry takes born as its mark.
local seq, previous = tonumber(ARGV[2]), ARGV[1]
redis.call('DEL', head, log)
redis.call('HSET', head, 'born', ARGV[1], 'seq', ARGV[2], 'mark', previous, 'at', ARGV[4])
if seq > 0 then
  redis.call('HSET', head, 'base', ARGV[2], 'base_mark', previous, 'snapshot', ARGV[3])
else
  previous = '0'
end
for i = 5, #ARGV, 4 do
  add_chunk(seq, previous, ARGV[i], ARGV[i + 1], ARGV[i + 2], ARGV[i + 3])
  seq, previous = seq + ARGV[i], digits(ARGV[i + 1] + ARGV[i] - 1)
end
return 'ok'
