-- ARGV: what the caller takes Redis's clock to be. That is the earlier time if the clock has just stepped ahead.
return redis.call('ZRANGE', KEYS[1], '(' .. digits(math.min(now_ms(), tonumber(ARGV[1]))), '+inf', 'BYSCORE')
