-- In each language: types a slip, takes its quick fix, asks about the name, renames it, and saves.

local function wait(what, holds)
  assert(vim.wait(20000, holds, 10), vim.fn.bufname() .. ': no ' .. what)
end

local function line()
  return vim.api.nvim_get_current_line()
end

local function ask(method)
  local position = vim.lsp.util.make_position_params(0, 'utf-16')
  local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, position, 20000))
  return assert(answer.result, method)
end

for name, head in pairs({ ['a.frag'] = '#version 450', ['a.hlsl'] = '', ['a.slang'] = 'module a;' }) do
  vim.cmd.edit(name)
  wait('server', function()
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    return client ~= nil and client.initialized == true
  end)
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { head, 'float f(float power) { /* é😀 */ return powre * 2.0; }' })
  wait('diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
  local slip = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { slip.lnum + 1, slip.col })
  assert(line():sub(slip.col + 1, slip.end_col) == 'powre')

  vim.lsp.buf.code_action({ apply = true })
  wait('fix', function() return line():find('return power') ~= nil and #vim.diagnostic.get(0) == 0 end)
  assert(ask('hover').contents.value:find('float power'))
  assert(ask('completion').items[1].label == 'power')
  assert(ask('definition')[1].range.start.character == 14)

  vim.lsp.buf.rename('gain')
  wait('renaming', function() return line():find('gain') ~= nil end)
  vim.cmd.write()
end
