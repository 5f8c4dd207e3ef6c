# Calls a Raku entry's function on request after request.

# First in the file, so that the entry sees none of the names below.
sub golfkit-run(Str $golfkit-code) {
    use MONKEY-SEE-NO-EVAL;
    EVAL $golfkit-code;
}

{
    my constant JSON = Rakudo::Internals::JSON;
    my ($path, $mode, $name) = @*ARGS.splice;

    sub encode(Mu \value) {
        return value.so.lc if value ~~ Junction:D;
        return 'null' unless value.defined;
        given value {
            when Bool { .lc }
            when Int { .Int.Str }
            when Real { .isNaN ?? 'NaN' !! .Num.Str.subst('Inf', 'Infinity') }
            when Stringy | Match { JSON.to-json(.Str, :!pretty) }
            when Setty { encode .keys }
            when Associative { '{' ~ .pairs.map({ encode(~.key) ~ ':' ~ encode(.value) }).join(',') ~ '}' }
            when Iterable { '[' ~ .list.eager.map(&encode).join(',') ~ ']' }
            default { die "the result holds a {.^name}, which is not JSON" }
        }
    }

    sub send($line) {
        $PROCESS::OUT.print("\0golfkit-$line\n");
        $PROCESS::OUT.flush;
    }

    # In brackets, a block is a value and is not run, and every statement's value is kept.
    my $source = slurp $path;
    my \values = golfkit-run($name ?? "$source\n;try ::('&$name') || ::('\$$name')" !! "($source\n)");
    my $function = values.list.grep(Callable).tail;
    unless $function.defined {
        note 'the entry defines no function' ~ (" named $name" x ?$name given $name //= '');
        exit 1;
    }
    send 'ready';
    my $requests = open '/dev/fd/3';
    while defined my $request = $requests.get {
        my Mu $result = $function(|JSON.from-json($request).map({ $_<> }));
        my $flag = $result.WHAT =:= Bool && $result ?? '?' !! ''; # `say` gives True.
        $result = $result.so if $mode eq 'truth' && $result.defined;
        send "return $flag" ~ encode($result<>);
    }
}
