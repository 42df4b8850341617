-- ARGV: born, the seq and mark of the reader's last entry, and the bytes after which to stop.
-- Returns "more" or "end", then the next chunks. The reader checks that they follow its entry.
local room = redis.call('HMGET', head, 'born', 'seq', 'mark')
if room[1] ~= ARGV[1] then
  return redis.error_reply('NOTFOUND room')
end
if room[2] == ARGV[2] and room[3] == ARGV[3] then
  return { 'end' }
end
local reply, budget = { 'end' }, tonumber(ARGV[4])
local page = redis.call('XRANGE', log, digits(ARGV[2] + 1), '+', 'COUNT', 32)
while #page > 0 do
  for _, found in ipairs(page) do
    if budget <= 0 then
      reply[1] = 'more'
      return reply
    end
    reply[#reply + 1] = found[2][2]
    budget = budget - #found[2][2]
  end
  page = redis.call('XRANGE', log, '(' .. page[#page][1], '+', 'COUNT', 32)
end
return #reply > 1 and reply or redis.error_reply('DIVERGED log')
