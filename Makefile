PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --constraint constraints.txt
EXTRAS = postgres,openai-agents,pydantic-ai,claude-agent,langgraph,adk,mcp,http,proofs,otel
PYTEST = -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal --quiet

# Tests start hundreds of processes, which would each compile the package again.
unexport PYTHONDONTWRITEBYTECODE

CLIENTS = tests/clients

.PHONY: demo chat test test-latest lint bench soak lowest

demo: $(VENV)/has-core
	$(BIN)/python docs/examples/demo.py build/demo

chat: $(VENV)/has-chat
	mkdir -p build
	$(BIN)/python docs/examples/chat/server.py $(or $(ARGS),build/chat.db)

test: $(VENV)/has-test $(if $(shell command -v npm),$(CLIENTS)/node_modules)
	$(BIN)/python $(PYTEST) $(ARGS)

# The frameworks at their newest releases, which constraints.txt would hold back.
test-latest:
	$(PYTHON) -m venv --clear --upgrade-deps build/latest
	build/latest/bin/python -m pip install --quiet --editable ".[$(EXTRAS)]" --group test
	build/latest/bin/python $(PYTEST) tests/adapters/frameworks $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

soak: $(VENV)/has-test
	$(BIN)/python -m tests.faults.soak $(ARGS)
ifndef ARGS
	TURNLOG_SOAK=1 TURNLOG_KILLS=100 $(BIN)/python $(PYTEST) --everywhere
	TURNLOG_ENCRYPTED=1 $(BIN)/python $(PYTEST) --everywhere
endif

lowest:
	$(PYTHON) -m venv --clear build/lowest
	build/lowest/bin/python -m pip install --quiet --editable ".[postgres,proofs]" \
		$$($(PYTHON) tests/lowest.py) hypothesis pycryptodome pytest pytest-trio pytest-xdist
	build/lowest/bin/python $(PYTEST) \
		--ignore tests/adapters/frameworks --ignore tests/releases/test_surface.py \
		--ignore tests/chat --ignore tests/domain/test_every_dialect.py \
		--ignore tests/test_packaging.py --ignore tests/test_docs.py $(ARGS)

$(VENV)/has-core: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --editable ".[proofs]"
	touch $@

$(VENV)/has-chat: $(VENV)/has-core
	$(INSTALL) --editable ".[postgres,http]" --group chat
	touch $@

$(VENV)/has-test $(VENV)/has-lint $(VENV)/has-bench: $(VENV)/has-%: $(VENV)/has-core
	$(INSTALL) --editable ".[$(EXTRAS)]" --group $*
	touch $@

$(CLIENTS)/node_modules: $(CLIENTS)/package.json
	cd $(CLIENTS) && npm install --no-package-lock --no-audit --no-fund --loglevel error
	touch $@
