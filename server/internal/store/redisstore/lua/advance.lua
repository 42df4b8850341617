-- ARGV[2] and ARGV[3], if given, are a stage and the one to go on to from it. Returns the stage.
if stage() == ARGV[2] then
  if ARGV[3] == 'done' then
    redis.call('DEL', KEYS[2])
  else
    redis.call('SET', KEYS[2], ARGV[3])
  end
end
return stage()
