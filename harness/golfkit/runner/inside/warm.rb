# Ruby's warm start: start the interpreter once, and fork it for each case.
#
# Ruby loads this file before it parses the entry. The first process stays in the loop below and
# serves the host, in the protocol of wire.py. Each fork leaves the loop, so Ruby itself goes on
# to run the entry. Raw system calls keep `socket` and `fiddle` unloaded, as in a cold run.

control, prctl, recvmsg, wait4 = ENV.delete("GOLFKIT_WARM").split.map(&:to_i)
ENV.delete("RUBYOPT")
set_dumpable = 4
no_hang = 1

# Forks share the entry's file offset, so it must fit the buffer that Ruby has already filled.
# The layouts below are those of 64-bit Linux. When this process exits early, cases run cold.
exit! if File.size($0) > 8000 || 0.size != 8 || !wait4

blank = ->(size) { "\0".b * size }
address = ->(buffer) { [buffer].pack("P").unpack1("Q") }
socket = IO.new(control, "r+b")
syscall(prctl, set_dumpable, 0, 0, 0, 0)
GC.start # Or each fork might pay for the collection that start-up has made due.
socket.syswrite("R")

while true
  header, attached = blank[4], blank[32]
  buffers = [header, header.size].pack("PQ")
  message = [nil, 0, buffers, 1, attached, attached.size, 0].pack("PQPQPQQ")
  exit! if syscall(recvmsg, control, address[message], 0) == 0
  pipes = attached.unpack("x16i3").zip(%w[r w w]).map { |pipe, mode| IO.new(pipe, mode) }
  request, length = "".b, header.unpack1("i")
  request << socket.sysread(length - request.size) while request.size < length

  pid = fork
  break unless pid

  pipes.each(&:close)
  status, usage = blank[4], blank[144]
  microseconds = peak = 0
  pid = syscall(wait4, pid, address[status], 0, address[usage])
  while pid > 0 # Children that it never waited for have now come to this process.
    user, user_micro, system, system_micro, memory = usage.unpack("q5")
    microseconds += (user + system) * 1_000_000 + user_micro + system_micro
    peak = [peak, memory].max
    pid = (syscall(wait4, -1, 0, no_hang, address[usage]) rescue -1)
  end
  strays = pid.zero? ? 1 : 0
  socket.syswrite([status.unpack1("i"), microseconds, peak, strays].pack("q4"))
end

socket.close
[STDIN, STDOUT, STDERR].zip(pipes) do |stream, pipe|
  sync = stream.sync
  stream.reopen(pipe).sync = sync
  pipe.close
end
syscall(prctl, set_dumpable, 1, 0, 0, 0) # /dev/stdin needs it.
ARGV.concat(request.split("\0", -1).drop(1).map { |arg| arg.force_encoding("UTF-8").freeze })
