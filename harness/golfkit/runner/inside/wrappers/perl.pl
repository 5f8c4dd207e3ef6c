# Calls a Perl entry's function on request after request. Strings are UTF-8 bytes.

# First in the file, so that the entry sees none of the variables and pragmas below.
sub Golfkit::run_entry { eval shift }

package Golfkit;
use strict;
use B ();
use JSON::PP ();

my $json = JSON::PP->new->allow_nonref->canonical->max_depth(1e4);
$json->boolean_values(0, 1);
my ($path, $mode, $name) = splice @ARGV;

my $found = load();
my $function = $name ? named($name) : $found;
die 'the entry defines no function', $name ? " named $name" : '', "\n" unless $function;
open my $requests, '<&=', 3 or die "no requests: $!\n";
send_line('ready');
while (defined(my $request = do { local ($/, $.) = "\n"; readline $requests })) {
    my @values = @{ $json->decode($request) };
    my @results = $mode eq 'truth' ? scalar $function->(@values) : $function->(@values);
    my $result = @results > 1 ? \@results : $results[0];
    # `print` gives 1, and a loop gives an empty string.
    my $flags = !ref $result && defined $result && $result =~ /\A1?\z/ ? '?~' : '~';
    my $reply = $mode ne 'truth' ? $json->encode(plain($result))
              : !defined $result ? 'null'
              : $result          ? 'true'
              :                    'false';
    send_line("return $flags$reply");
}

# Runs the entry. Gives its last expression if that is a function, or the last it defines.
sub load {
    open my $file, '<', $path or die "$path: $!\n";
    my $source = do { local $/; readline $file };
    my $value = run_entry("package main;\n#line 1 $path\n$source");
    die $@ if $@;
    return $value if ref $value eq 'CODE';
    my @written = $source =~ /\bsub\s+(\w+)|[\$*](\w+)\s*=\s*sub\b/g;
    my @packed = grep { /^\w+$/ } sort keys %main::;
    return (grep { $_ } map { named($_) } grep { defined } @packed, @written)[-1];
}

sub named {
    my ($wanted) = @_;
    no strict 'refs';
    my $code = defined &{"main::$wanted"} ? \&{"main::$wanted"} : ${"main::$wanted"};
    return ref $code eq 'CODE' && !B::svref_2object($code)->XSUB ? $code : undef;
}

sub plain {
    my ($value) = @_;
    return [map { plain($_) } @$value] if ref $value eq 'ARRAY';
    return { map { $_ => plain($value->{$_}) } keys %$value } if ref $value eq 'HASH';
    return undef unless defined $value;
    my $text = "$value";
    utf8::encode($text) if $text =~ /[^\0-\xff]/;
    my $is_number = $text =~ /\A-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?\z/ && $text eq 0 + $text;
    return $is_number ? 0 + $text : "$text";
}

sub send_line {
    my $chosen = select STDOUT;
    { local $| = 1 }    # Flushes what the function printed.
    select $chosen;
    our $replies or open $replies, '>&', STDOUT or die "no replies: $!\n";
    binmode $replies;
    my $line = "\0golfkit-$_[0]\n";
    substr $line, 0, syswrite($replies, $line), '' while length $line;
}
