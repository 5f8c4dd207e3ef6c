say<<""x2
say<<""x2

