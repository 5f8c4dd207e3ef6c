#coding:L1
p=lambda g:g[::-1]#é