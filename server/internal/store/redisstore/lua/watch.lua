-- Begins or prolongs an export's list of changes. ARGV: the export's id, the list's lifetime in ms, and 1 to begin.
if ARGV[3] == '1' and redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('RPUSH', KEYS[1], ARGV[1])
end
if redis.call('LINDEX', KEYS[1], 0) ~= ARGV[1] then
  return redis.error_reply('CONFLICT export')
end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])
