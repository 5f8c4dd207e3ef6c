-- Calls a Lua entry's function on request after request. Strings are UTF-8 bytes.
local path, mode, name = ...
arg = { [0] = path }

-- A golfer may give any global name to something else.
local error, ipairs, load, next, tonumber, tostring, type = error, ipairs, load, next, tonumber, tostring, type
local concat, unpack, char, stdout = table.concat, table.unpack, utf8.char, io.stdout
local globals, huge, number_type = _G, math.huge, math.type
local requests = assert(io.open("/dev/fd/3"))

local WORDS = { ["true"] = true, ["false"] = false, NaN = 0 / 0, Infinity = huge, ["-Infinity"] = -huge }
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

local function decode_string(text, at)
  local parts = {}
  while true do
    local run, mark, after = text:match('^([^"\\]*)(.)()', at)
    parts[#parts + 1] = run
    if mark == '"' then return concat(parts), after end
    local letter = text:sub(after, after)
    if letter == "u" then
      parts[#parts + 1], at = char(tonumber(text:sub(after + 1, after + 4), 16)), after + 5
    else
      parts[#parts + 1], at = ESCAPES[letter] or letter, after + 1
    end
  end
end

-- Gives the value, where it ends, and for a list its length, since `null` leaves a gap.
local function decode(text, at)
  at = text:find("[^ ,:]", at)
  local first = text:sub(at, at)
  if first == '"' then return decode_string(text, at + 1) end
  if first ~= "[" and first ~= "{" then
    local word, after = text:match("^([^ ,%]}]+)()", at)
    return tonumber(word) or WORDS[word], after
  end
  local items, count = {}, 0
  at = at + 1
  while not text:find("^[%]}]", at) do
    count = count + 1
    local key = count
    if first == "{" then key, at = decode(text, at) end
    items[key], at = decode(text, at)
  end
  return items, at + 1, count
end

local function encode_number(value)
  if number_type(value) == "integer" then return tostring(value) end
  if value ~= value then return "NaN" end
  if value == huge or value == -huge then return value > 0 and "Infinity" or "-Infinity" end
  return ("%.17g"):format(value)
end

local function encode(value)
  local kind, parts = type(value), {}
  if kind == "nil" then return "null" end
  if kind == "boolean" then return tostring(value) end
  if kind == "number" then return encode_number(value) end
  if kind == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  if kind == "function" then -- An iterator.
    for item in value do parts[#parts + 1] = encode(item) end
  elseif kind ~= "table" then
    error("the result holds a " .. kind .. ", which is not JSON")
  elseif #value == 0 and next(value) then
    for key, item in next, value do parts[#parts + 1] = encode(tostring(key)) .. ":" .. encode(item) end
    return "{" .. concat(parts, ",") .. "}"
  else
    for index = 1, #value do parts[index] = encode(value[index]) end
  end
  return "[" .. concat(parts, ",") .. "]"
end

-- The entry as a chunk that returns its last expression, or else its last local function.
local function compile(source)
  local title = "@" .. path
  local chunk = load("return " .. source, title)
  if chunk then return chunk end
  local plain, problem = load(source, title)
  if plain then
    local found = name or source:match(".*local%s+function%s+([%w_]+)") or source:match(".*local%s+([%w_]+)%s*=%s*function")
    return found and load(source .. "\nreturn nil," .. found, title) or plain
  end
  for at in source:gmatch("()function%s*%(") do
    chunk = chunk or load(source:sub(1, at - 1) .. " return " .. source:sub(at), title)
  end
  return chunk or error(problem, 0)
end

local function find_function()
  local chunk, defined, set = compile(assert(io.open(path, "rb")):read("a")), nil, rawset
  local set_metatable = setmetatable
  set_metatable(globals, { __newindex = function(_, key, value)
    set(globals, key, value)
    if type(value) == "function" and (not defined or debug.getinfo(value, "S").what ~= "C") then
      defined = value
    end
  end })
  local value, own = chunk()
  set_metatable(globals, nil)
  if name then value, defined = globals[name], nil end
  if type(value) == "function" then return value end
  return type(own) == "function" and own or defined
end

local entry = find_function()
if not entry then error("the entry defines no function" .. (name and " named " .. name or ""), 0) end
stdout:write("\0golfkit-ready\n"):flush()
for request in requests:lines() do
  local values, _, count = decode(request, 1)
  local result = entry(unpack(values, 1, count))
  if result == stdout then result = nil end -- What `io.write` gives.
  if mode == "truth" and result then result = true end
  stdout:write("\0golfkit-return ", encode(result), "\n"):flush()
end
