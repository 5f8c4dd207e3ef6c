<?php
// Calls a PHP entry's function on request after request. Strings are UTF-8 bytes.

namespace Golfkit;

final class Wrapper
{
    public static array $words;
    public static mixed $value = null;
    public static ?\ParseError $problem = null;

    // Ways to read the entry, the first of which to parse is the one that runs.
    public static function readings(): \Generator
    {
        $source = file_get_contents(self::$words[1]);
        $code = preg_replace(['/\A\s*<\?(php\b|(?!=))/', '/[;\s]*(\?>\s*)?\z/'], '', $source);
        preg_match_all('/(?:\A|[;}])\s*\K(?=\S)/', $code, $starts, PREG_OFFSET_CAPTURE);
        foreach ($starts[0] as [, $at]) {
            if ($at === 0 || preg_match('/\G(static\s+)?(fn|function)\s*&?\(/i', $code, offset: $at)) {
                yield substr($code, 0, $at) . 'return(' . substr($code, $at) . "\n);";
            }
        }
        yield "$code\n;";
    }

    public static function serve(): void
    {
        [, , $mode, $name] = self::$words + [3 => ''];
        $function = $name ? self::named($name) : self::last();
        if (!$function) {
            fwrite(STDERR, 'the entry defines no function' . ($name ? " named $name" : '') . "\n");
            exit(1);
        }
        $requests = fopen('php://fd/3', 'r');
        self::send('ready');
        while (($request = fgets($requests)) !== false) {
            $values = json_decode($request, true, 10000, JSON_BIGINT_AS_STRING | JSON_THROW_ON_ERROR);
            $result = $function(...$values);
            $flags = $result === 1 ? '?~' : '~'; // `print` gives 1.
            $reply = $mode === 'truth' && $result !== null ? (bool) $result : $result;
            self::send("return $flags" . self::encode($reply));
        }
    }

    private static function named(string $name): ?callable
    {
        $variable = $GLOBALS[$name] ?? null;
        $is_defined = in_array(strtolower($name), get_defined_functions()['user']);
        return $variable instanceof \Closure ? $variable : ($is_defined ? $name : null);
    }

    private static function last(): ?callable
    {
        if (is_callable(self::$value)) {
            return self::$value;
        }
        $source = file_get_contents(self::$words[1]);
        preg_match_all('/(?|function\s+&?(\w+)|\$(\w+)\s*=\s*(?:fn|function)\b)/i', $source, $written);
        $names = [...array_keys($GLOBALS), ...get_defined_functions()['user'], ...$written[1]];
        $found = array_filter(array_map(self::named(...), $names));
        return end($found) ?: null;
    }

    private static function encode(mixed $value): string
    {
        if ($value instanceof \Traversable) {
            $value = iterator_to_array($value, false);
        }
        if (is_float($value) && !is_finite($value)) {
            return is_nan($value) ? 'NaN' : ($value > 0 ? 'Infinity' : '-Infinity');
        }
        if ($value instanceof \Closure) {
            throw new \TypeError('the result holds a function, which is not JSON');
        }
        if (!is_array($value)) {
            return json_encode($value, JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR);
        }
        $items = array_map(self::encode(...), $value);
        if (array_is_list($items)) {
            return '[' . implode(',', $items) . ']';
        }
        $pair = fn ($key, $item) => self::encode("$key") . ":$item";
        return '{' . implode(',', array_map($pair, array_keys($items), $items)) . '}';
    }

    private static function send(string $line): void
    {
        while (ob_get_level()) {
            ob_end_flush();
        }
        echo "\0golfkit-$line\n";
    }
}

// The entry runs out here, so that its variables are global.
Wrapper::$words = $argv;
[$argv, $argc] = [[$argv[1]], 1];
foreach (Wrapper::readings() as $golfkit_reading) {
    try {
        Wrapper::$value = eval($golfkit_reading);
        Wrapper::$problem = null;
        break;
    } catch (\ParseError $golfkit_problem) {
        Wrapper::$problem = $golfkit_problem;
    }
}
Wrapper::$problem ? throw Wrapper::$problem : Wrapper::serve();
