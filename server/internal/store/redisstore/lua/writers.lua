-- A writer is one Log on one node. The room's head has a field "writer:ID" for each recent one, which holds
-- how many of its entries are stored, and the seq, mark and stamp of the last. The field "forgotten" is the
-- highest such seq among the writers whose fields were removed.
local max_writers, writer_kept_ms = 256, 60000

-- The four numbers are packed, since formatting them would slow every append.
local writer_layout = '<dddd'

-- Removes the writers that are idle, and the least recent one if there is still no room for another.
local function forget_writers(now, forgotten)
  local function forget(field, seq)
    forgotten = math.max(forgotten, seq)
    redis.call('HDEL', head, field)
    redis.call('HSET', head, 'forgotten', digits(forgotten))
  end
  local kept, oldest, oldest_seq = 0, nil, math.huge
  for _, field in ipairs(redis.call('HKEYS', head)) do
    if string.sub(field, 1, 7) == 'writer:' then
      local _, seq, _, at = struct.unpack(writer_layout, redis.call('HGET', head, field))
      if now - at > writer_kept_ms then
        forget(field, seq)
      else
        kept = kept + 1
        if seq < oldest_seq then
          oldest, oldest_seq = field, seq
        end
      end
    end
  end
  if kept >= max_writers then
    forget(oldest, oldest_seq)
  end
end

-- Drops entries from the front of a batch. Each starts with its length as a varint.
local function skip_entries(entries, count)
  local next = 1
  for _ = 1, count do
    local size, scale = 0, 1
    repeat
      local byte = string.byte(entries, next)
      size, scale, next = size + byte % 128 * scale, scale * 128, next + 1
    until byte < 128
    next = next + size
  end
  return string.sub(entries, next)
end

