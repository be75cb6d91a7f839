# Each target works alone on a fresh Debian machine with Rust. The first build compiles GMP and MPFR, and takes minutes.

CARGO ?= cargo
# Python packages go here, and not among the user's own.
TOOLS := target/python
CLEAN := target/wheel-test

.PHONY: examples test test-rust test-wheel test-long test-mutants fuzz lint snapshots install wheel notices
.PHONY: bench bench-data bench-paths bench-limits bench-editor
.PHONY: m4 git g++ python3 sollya z3 arb coq tools cargo-mutants cargo-nextest cargo-fuzz

examples: m4
	$(CARGO) run --release --locked -- check proofs/examples

test: test-rust test-wheel

# A changed snapshot fails, and none is written.
test-rust: m4 git python3
	INSTA_UPDATE=no $(CARGO) test --locked --no-fail-fast

test-wheel: m4 tools
	rm -rf $(CLEAN)
	python3 -m venv $(CLEAN)
	$(TOOLS)/bin/maturin build --out $(CLEAN)
	$(CLEAN)/bin/pip install --quiet $(CLEAN)/*.whl numpy pandas ml_dtypes pytest
	$(CLEAN)/bin/python -B -m pytest -p no:cacheprovider python/tests

# Hours of tests against independent meaning. docs/trust.md has the results.
test-long: m4 coq tools test-mutants fuzz
	SUREBOUND_MODELS_SCALE=15 SUREBOUND_MODELS_SEED=2 $(CARGO) test --locked --test models -- --nocapture --skip mutants
	SUREBOUND_MODELS_SCALE=500 $(CARGO) test --locked --test models -- --nocapture mutants
	$(CARGO) build --locked --bins --example enclose
	$(TOOLS)/bin/pip install --quiet python-flint
	$(TOOLS)/bin/python -B tests/outside/enclosures.py --count 1000000 --seed 1
	$(TOOLS)/bin/python -B tests/outside/inequalities.py --count 100000 --seed 1 --binary target/debug/surebound
	$(TOOLS)/bin/python -B tests/outside/coq.py proofs/examples tests/outside/functions.bound --binary target/debug/surebound

test-mutants: m4 cargo-mutants cargo-nextest
	tests/mutation/run kernel
	tests/mutation/run number
	python3 -B tests/mutation/survivors.py

fuzz: m4 git g++ tools cargo-fuzz
	for target in parser elaborator data checker; do fuzz/run $$target 20 || exit; done

lint: m4 git g++ tools
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	cp Cargo.lock fuzz
	$(CARGO) fmt --manifest-path fuzz/Cargo.toml --check
	$(CARGO) clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	$(TOOLS)/bin/ruff format --check $$(git ls-files '*.py')
	$(TOOLS)/bin/ruff check $$(git ls-files '*.py')
	$(TOOLS)/bin/mypy $$(git ls-files '*.py' ':!python/tests' ':!tests')

# Rewrites the snapshots, proofs/std/derived.tsv and docs/library.md. Read the diff before committing it.
snapshots: m4
	INSTA_UPDATE=always $(CARGO) test --locked --no-fail-fast --test proofs --test cli --test library --test reports

install: m4
	$(CARGO) install --locked --path .

wheel: m4 tools
	$(TOOLS)/bin/maturin build --release
	$(TOOLS)/bin/maturin sdist

# `make bench FOLDERS="a b"` measures other proofs, and `make bench ROWS="T01 U05"` only some of the lemmas.
bench: m4 sollya z3
	$(CARGO) bench --locked --bench files -- $(FOLDERS)
	$(CARGO) bench --locked --bench lemmas -- $(ROWS)

bench-data: m4 arb tools
	PATH="$(CURDIR)/$(TOOLS)/bin:$$PATH" $(CARGO) bench --locked --bench numbers --bench tables

bench-paths: m4 python3
	$(CARGO) bench --locked --bench interfaces --bench growth

bench-limits: m4
	$(CARGO) bench --locked --bench limits

bench-editor: m4
	$(CARGO) bench --locked --bench editor

# Arguments: a command that succeeds if a package is there, and the package. One failing source need not stop apt.
define need
	@$(1) >/dev/null 2>&1 || { \
	  [ "$$(id -u)" = 0 ] && sudo= || sudo=sudo; \
	  command -v apt-get >/dev/null && echo "Installing $(2), which this target needs." && \
	    { $$sudo apt-get update; $$sudo apt-get install -y $(2); }; \
	} || { echo "error: this target needs $(2). Install it with your package manager, and run make again." >&2; exit 1; }
endef

cargo-mutants cargo-nextest cargo-fuzz:
	@command -v $@ >/dev/null || $(CARGO) install --locked $@

m4 git g++ python3 sollya z3:
	$(call need,command -v $@,$@)

arb:
	$(call need,cc -E -include arb.h -x c /dev/null,libflint-arb-dev)

coq:
	$(call need,ls "$$(coqc -where)/user-contrib/Interval",libcoq-interval coq)

tools:
	$(call need,python3 -c 'import ensurepip',python3-venv)
	@[ -x $(TOOLS)/bin/pip ] || python3 -m venv $(TOOLS)
	@$(TOOLS)/bin/pip install --quiet 'maturin>=1.9,<2' 'ruff==0.17.8' 'mypy==2.5.0' numpy scipy pandas
