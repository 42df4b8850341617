-- ARGV: born; the writer; how many of its entries precede this batch; the newest seq that it had seen when
-- it first sent any of the batch; count; mark; entries; the earliest stamp; and the channel, which is empty
-- if the caller publishes.
-- Stores those entries of the batch that an earlier copy has not, and returns their chunk. If there are
-- none, it returns the seq and mark of the writer's last entry.
local writer, offset, seen = 'writer:' .. ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local count, mark, entries, channel = ARGV[5], ARGV[6], ARGV[7], ARGV[9]
local room = redis.call('HMGET', head, 'born', 'seq', 'mark', 'at', writer, 'forgotten')
if room[1] ~= ARGV[1] then
  return redis.error_reply('NOTFOUND room')
end
local at = math.max(now_ms(), tonumber(room[4]), tonumber(ARGV[8]))

if room[5] then
  local stored, last_seq, last_mark = struct.unpack(writer_layout, room[5])
  if stored >= offset + count then
    return { digits(last_seq), digits(last_mark) }
  elseif stored > offset then
    entries = skip_entries(entries, stored - offset)
    offset, count = stored, digits(offset + count - stored)
  end
elseif tonumber(room[6] or 0) > seen then
  -- This may be a forgotten writer whose batch is already stored.
  return redis.error_reply('DIVERGED writer')
else
  forget_writers(at, tonumber(room[6] or 0))
end

local seq = tonumber(room[2])
local record = struct.pack(writer_layout, offset + count, seq + count, mark + count - 1, at)
local chunk = add_chunk(seq, room[3], count, mark, digits(at), entries, writer, record)
if channel ~= '' then
  -- The entries are stored even if this fails, and followers repair the gap.
  redis.pcall('PUBLISH', channel, chunk)
end
return chunk
