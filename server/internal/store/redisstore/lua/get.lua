-- No value is empty, so the empty string stands for none.
local values = {}
for i, key in ipairs(KEYS) do
  values[i] = redis.call('GET', key) or ''
end
return values
