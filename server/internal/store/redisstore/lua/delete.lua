return redis.call('UNLINK', head, log)
