# Calls a Ruby entry's function on request after request.
require "json"

module GolfkitWrapper
  DEFINED = []

  class << self
    def main
      path, mode, name = ARGV.slice!(0..)
      $0 = path
      found = run(path)
      function = name ? named(name) : found
      Kernel.abort "the entry defines no function#{" named #{name}" if name}" unless function
      send_line "ready"
      IO.new(3, encoding: "UTF-8").each_line("\n") do |request|
        result = apply(function, JSON.parse(request, max_nesting: false, allow_nan: true))
        result = nil if result.equal?(STDOUT) # What `$><<x` gives.
        result = !!result if mode == "truth" && !result.nil?
        send_line "return #{JSON.generate(plain(result), max_nesting: false, allow_nan: true)}"
      end
    end

    # Gives the entry's last expression if that is a function, or the last it defines.
    def run(path)
      Object.define_singleton_method(:method_added) { |name| DEFINED << name }
      value = TOPLEVEL_BINDING.eval(File.read(path, encoding: "UTF-8"), path)
      return value if callable?(value)
      return named(value) if Symbol === value && DEFINED.last == value

      locals = TOPLEVEL_BINDING.local_variables.reverse
      own = DEFINED.filter_map { |each| named(each) }.select do |each|
        [path, "(eval"].any? { |start| each.source_location&.first&.start_with?(start) }
      end
      found = [*own, *locals.reverse.filter_map { |each| named(each) }]
      found.reverse.max_by { |each| each.source_location&.last || 0 }
    end

    def named(name)
      scope = TOPLEVEL_BINDING
      local = scope.local_variables.include?(name.to_sym) && scope.local_variable_get(name)
      return local if callable?(local)

      scope.receiver.method(name) if DEFINED.include?(name.to_sym)
    rescue NameError # A method of some other class.
      nil
    end

    def callable?(value)
      Proc === value || Method === value
    end

    def apply(function, values)
      is_curried = function.arity == 1 && values.size > 1
      return function.call(*values) unless is_curried

      inner = function.call(values.first)
      Kernel.raise ArgumentError, "given #{values.size} arguments, takes 1" unless callable?(inner)
      apply(inner, values.drop(1))
    end

    def plain(value)
      case value
      when nil, true, false, Integer, Float then value
      when String, Symbol then value.to_s.dup.force_encoding("UTF-8").scrub
      when Hash then value.to_h { |key, item| [key, plain(item)] }
      when Enumerable then value.to_a.map { |item| plain(item) }
      when Numeric then value == value.to_i ? value.to_i : value.to_f
      else Kernel.raise TypeError, "the result holds a #{value.class}, which is not JSON"
      end
    end

    def send_line(line)
      STDOUT.write "\0golfkit-#{line}\n"
      STDOUT.flush
    end
  end
end

GolfkitWrapper.main
