# Calls a Julia entry's function on request after request.
module GolfkitWrapper

Base.Experimental.@compiler_options compile = min optimize = 0 infer = false

const TOKEN = r"\"(?:[^\"\\]++|\\.)*+\"|[][{}]|[^][{}\", :]+"
const WORDS = Dict("true" => true, "false" => false, "null" => nothing)

function decode(tokens)
    token = popfirst!(tokens)
    token == "[" && return identity.(items(tokens)) # Which narrows the type of the items.
    token == "{" && return Dict(Iterators.partition(items(tokens), 2))
    startswith(token, '"') && return unescape_string(token[2:prevind(token, end)])
    haskey(WORDS, token) && return WORDS[token]
    occursin(r"^-?\d+$", token) || return parse(Float64, token)
    something(tryparse(Int, token), parse(BigInt, token))
end

function items(tokens)
    found = []
    while !(tokens[1] in ("]", "}"))
        push!(found, decode(tokens))
    end
    popfirst!(tokens)
    found
end

escaped(mark) = "\\u" * string(Int(mark[1]), base = 16, pad = 4)

encode(::Nothing) = "null"
encode(value::Integer) = string(value isa Bool ? value : BigInt(value))
encode(value::Real) = replace(string(Float64(value)), "Inf" => "Infinity")
encode(value::Union{AbstractString,AbstractChar,Symbol}) = "\"" * replace(string(value), r"[\0-\x1f\"\\]" => escaped) * "\""
encode(value::AbstractDict) = "{" * join([encode(string(k)) * ":" * encode(v) for (k, v) in value], ",") * "}"
encode(value::AbstractMatrix) = encode(eachrow(value))
encode(value::Number) = error("the result holds a $(typeof(value)), which is not JSON")
encode(value) = "[" * join([encode(item) for item in value], ",") * "]"

function send(line)
    print(stdout, "\0golfkit-", line, "\n")
    flush(stdout)
end

# Runs the entry. Gives the last function among its statements' values, an alias only if alone.
function load(path)
    found = nothing
    for statement in Meta.parseall(read(path, String), filename = path).args
        for part in (Meta.isexpr(statement, :toplevel) ? statement.args : [statement])
            value = Core.eval(Main, part)
            is_alias = Meta.isexpr(part, :(=)) && all(side -> side isa Symbol, part.args)
            if value isa Union{Function,Type} && !(is_alias && found !== nothing)
                found = value
            end
        end
    end
    found
end

function serve(entry, mode, name)
    if !isempty(name)
        entry = isdefined(Main, Symbol(name)) ? getfield(Main, Symbol(name)) : nothing
    end
    entry === nothing && error("the entry defines no function", isempty(name) ? "" : " named $name")
    send("ready")
    for request in eachline(Base.PipeEndpoint(RawFD(3)))
        result = entry(items([found.match for found in eachmatch(TOKEN, request)][2:end])...)
        send("return " * encode(mode == "truth" && result !== nothing ? Bool(result) : result))
    end
end

const path, mode, name = [splice!(ARGS, eachindex(ARGS)); ""]
Base.invokelatest(serve, load(path), mode, name)

end
