local score = redis.call('ZSCORE', KEYS[1], ARGV[1])
if not score then
  return redis.error_reply('NOTFOUND member')
end
return { score, tostring(redis.call('ZRANK', KEYS[1], ARGV[1])) }
