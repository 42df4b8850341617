-- Shared by the scripts of a room, whose KEYS are its head (a hash) and its log (a stream).
-- The stream holds chunks under the number of their last entry; chunk.go describes them.
local head, log = KEYS[1], KEYS[2]

-- Stores entries behind the one at (seq, previous), and returns their chunk. Any further arguments are
-- fields and values to set in the head.
local function add_chunk(seq, previous, count, mark, at, entries, ...)
  local last = digits(seq + count)
  local chunk = string.format('c%.0f %s %s %s %s\n', seq + 1, count, previous, mark, at) .. entries
  redis.call('XADD', log, last .. '-0', 'c', chunk)
  redis.call('HSET', head, 'seq', last, 'mark', digits(mark + count - 1), 'at', at, ...)
  return chunk
end

