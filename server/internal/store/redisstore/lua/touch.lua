-- A minimal write, which shows that Redis takes them, or gives WAIT something to wait for.
return redis.call('SET', KEYS[1], '1', 'PX', 1000)
