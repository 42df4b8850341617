-- Appends a batch to each of several rooms. KEYS has each room's two keys in turn. ARGV has the command that
-- publishes, and then nine values for each room: born; the writer's field; how many of the writer's entries precede
-- this batch; the newest seq that it had seen when it first sent any of the batch; count; mark; entries; the earliest
-- stamp; and the channel, which is empty if the caller publishes.
-- Returns an answer for each room. It stores those entries of a batch that an earlier copy has not, and answers
-- with their chunk. If there are none, the answer is the seq and mark of the writer's last entry.
local now = now_ms()
local now_digits = digits(now)

local function append(born, writer, offset, seen, count, mark, entries, earliest, channel)
  local room = redis.call('HMGET', head, 'born', 'seq', 'mark', 'at', writer)
  if room[1] ~= born then
    return redis.error_reply('NOTFOUND room')
  end
  local at = math.max(now, tonumber(room[4]), tonumber(earliest))
  local total = offset + count

  if room[5] then
    local stored, last_seq, last_mark = struct.unpack(writer_layout, room[5])
    local repeated = stored - offset
    if stored >= total then
      return { digits(last_seq), digits(last_mark) }
    elseif repeated > 0 then
      entries, count = skip_entries(entries, repeated), digits(count - repeated)
    end
  else
    local forgotten = tonumber(redis.call('HGET', head, 'forgotten') or 0)
    if forgotten > tonumber(seen) then
      -- This may be a forgotten writer whose batch is already stored.
      return redis.error_reply('DIVERGED writer')
    end
    forget_writers(at, forgotten)
  end

  local seq = tonumber(room[2])
  local record = struct.pack(writer_layout, total, seq + count, mark + count - 1, at)
  local chunk = add_chunk(seq, room[3], count, mark, at == now and now_digits or digits(at), entries, writer, record)
  if channel ~= '' then
    -- The entries are stored even if this fails, and followers repair the gap.
    redis.pcall(ARGV[1], channel, chunk)
  end
  return chunk
end

local answers = {}
for i = 1, #KEYS / 2 do
  head, log = KEYS[2 * i - 1], KEYS[2 * i]
  -- A damaged room must not fail the others.
  local ok, answer = pcall(append, unpack(ARGV, 9 * i - 7, 9 * i + 1))
  answers[i] = ok and answer or redis.error_reply('FAILED ' .. tostring(answer))
end
return answers
