increment : Integer -> Integer
increment x = x + 1
