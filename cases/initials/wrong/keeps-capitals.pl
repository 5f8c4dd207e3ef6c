# Capitalises each word, then drops small letters, so an inner capital stays.
say s/\b./\u$&/gr=~y/A-Z//cdr for@ARGV
