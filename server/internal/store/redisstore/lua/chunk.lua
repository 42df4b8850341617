-- Shared by the scripts of a room, whose KEYS are its head (a hash) and its log (a stream).
-- The stream holds chunks under the number of their last entry; chunk.go describes them.
local head, log = KEYS[1], KEYS[2]

-- Stores entries behind the one at (seq, previous), and returns their chunk. Any further arguments are
-- fields and values to set in the head.
local function add_chunk(seq, previous, count, mark, at, entries, ...)
  -- Formatting a number is slow, and most chunks hold one entry.
  local first = digits(seq + 1)
  local last, last_mark = first, mark
  if count ~= '1' then
    last, last_mark = digits(seq + count), digits(mark + count - 1)
  end
  local chunk = 'c' .. first .. ' ' .. count .. ' ' .. previous .. ' ' .. mark .. ' ' .. at .. '\n' .. entries
  redis.call('XADD', log, last .. '-0', 'c', chunk)
  redis.call('HSET', head, 'seq', last, 'mark', last_mark, 'at', at, ...)
  return chunk
end

