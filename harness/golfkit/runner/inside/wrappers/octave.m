% Calls an Octave entry's function on request after request.
1; % A script, not a file of functions.

% Runs the entry. Gives its last expression if that is a function, or the last it defines.
function found = golfkit_load(golfkit_source, golfkit_name)
  eval(golfkit_source);
  golfkit_names = regexp(golfkit_source, 'function\s+(?:[^=(\n]*=\s*)?(\w+)|(\w+)\s*=\s*@', "tokens");
  golfkit_names = [cellfun(@(each) [each{:}], golfkit_names, "UniformOutput", false), {"ans"}];
  if (!isempty(golfkit_name))
    golfkit_names = {golfkit_name};
  end
  golfkit_found = [];
  for golfkit_each = golfkit_names
    if (exist(golfkit_each{1}, "var") && is_function_handle(eval(golfkit_each{1})))
      golfkit_found = eval(golfkit_each{1});
    elseif (exist(golfkit_each{1}) == 103) % Defined by the entry.
      golfkit_found = str2func(golfkit_each{1});
    end
  end
  found = golfkit_found;
end

% A list is a row, as golfers expect, where `jsondecode` makes a column.
function value = golfkit_as_rows(value)
  if (iscell(value))
    value = cellfun(@golfkit_as_rows, value.', "UniformOutput", false);
  elseif (iscolumn(value))
    value = value.';
  end
end

function text = golfkit_encode(value)
  joined = @(items) strjoin(cellfun(@golfkit_encode, items(:).', "UniformOutput", false), ",");
  if (ischar(value) && rows(value) <= 1)
    text = jsonencode(value);
  elseif (isstruct(value))
    text = jsonencode(value);
  elseif (iscell(value))
    text = ["[" joined(value) "]"];
  elseif (isempty(value))
    text = "[]";
  elseif (islogical(value) && isscalar(value))
    text = jsonencode(value);
  elseif (isscalar(value) && isreal(value))
    text = strrep(sprintf("%.17g", value), "Inf", "Infinity");
  elseif (isscalar(value))
    error("the result holds a %s, which is not JSON", typeinfo(value));
  elseif (isvector(value) && !ischar(value))
    text = ["[" joined(num2cell(value)) "]"];
  else
    text = ["[" joined(num2cell(value, 2)) "]"];
  end
end

% Asking for a value would be an error where a function has none, so `ans` is looked at.
function reply = golfkit_call(entry, values, mode)
  entry(values{:});
  if (!exist("ans", "var"))
    reply = "null";
  elseif (strcmp(mode, "truth"))
    reply = golfkit_encode(!isempty(ans) && all(ans(:)));
  else
    reply = golfkit_encode(ans);
  end
end

function golfkit_send(line)
  fputs(stdout, ["\0golfkit-" line "\n"]);
  fflush(stdout);
end

% Reads no further than the line's end, since `fgetl` would wait to see what follows it.
function line = golfkit_request(requests)
  line = fscanf(requests, "%[^\n]", 1);
  fread(requests, 1);
end

function golfkit_main(path, mode, name = "")
  entry = golfkit_load(fileread(path), name);
  if (isempty(entry))
    error("the entry defines no function%s", merge(isempty(name), "", [" named " name]));
  end
  requests = fopen("/dev/fd/3");
  golfkit_send("ready");
  while (!isempty(request = golfkit_request(requests)))
    % With a string among them, the arguments are never merged into one matrix.
    padded = ['["",' request(2:end)];
    values = golfkit_as_rows(jsondecode(strrep(padded, '["",]', '[""]'), "makeValidName", false));
    golfkit_send(["return ~" golfkit_call(entry, values(2:end), mode)]);
  end
end

golfkit_main(argv(){:});
