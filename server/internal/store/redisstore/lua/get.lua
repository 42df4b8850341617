-- ARGV: the most bytes to return. No value is empty, so the empty string stands for none.
local size = 0
for _, key in ipairs(KEYS) do
  size = size + redis.call('STRLEN', key)
end
if size > tonumber(ARGV[1]) then
  return redis.error_reply(string.format('LARGE %.0f', size))
end
local values = {}
for i, key in ipairs(KEYS) do
  values[i] = redis.call('GET', key) or ''
end
return values
