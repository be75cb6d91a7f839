# Each target works alone on a fresh Debian machine with Rust. The first build compiles GMP and MPFR, and takes minutes.

CARGO ?= cargo
# Python packages go here, and not among the user's own.
TOOLS := target/python
CLEAN := target/wheel-test

.PHONY: examples test test-rust test-wheel test-long test-mutants fuzz lint snapshots install wheel notices
.PHONY: bench bench-data bench-paths bench-limits bench-editor
.PHONY: m4 git g++ python3 sollya z3 arb coq tools cargo-mutants cargo-fuzz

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

# Hours of tests against independent meaning. docs/trust.md has the results. Each part that passes leaves its log in
# target/long, and runs again only when a file that it may depend on has changed since.
LONG := target/long
FOR_MUTANTS := $(shell git ls-files tests/kernel tests/mutation 'src/*tests.rs' 2>/dev/null)
SOURCES := $(filter-out $(FOR_MUTANTS),$(shell git ls-files src grammar proofs tests fuzz Cargo.toml Cargo.lock 2>/dev/null))
FUZZ_MINUTES ?= 3
# Each seed gives other cases.
SEEDS ?= 1
MODELLED := $(foreach seed,$(SEEDS),$(LONG)/models-$(seed).log $(LONG)/proof-mutants-$(seed).log)
FUZZED := $(foreach target,parser elaborator data checker,$(LONG)/fuzz-$(target).log)
OUTSIDE := $(CARGO) build --locked --bins --example enclose && $(TOOLS)/bin/pip install --quiet python-flint && $(TOOLS)/bin/python -B

define logged
	@mkdir -p $(LONG)
	{ $(1); } > $@.part 2>&1 || { tail -40 $@.part; exit 1; }
	@mv $@.part $@
endef

test-long: $(MODELLED) $(foreach part,enclosures inequalities coq,$(LONG)/$(part).log) fuzz test-mutants

fuzz: $(FUZZED)

test-mutants: $(LONG)/mutants.log
	python3 -B tests/mutation/survivors.py

$(LONG)/models-%.log: $(SOURCES) | m4
	$(call logged,SUREBOUND_MODELS_SCALE=4 SUREBOUND_MODELS_SEED=$* $(CARGO) test --locked --test models -- --nocapture --skip mutants)

$(LONG)/proof-mutants-%.log: $(SOURCES) | m4
	$(call logged,SUREBOUND_MODELS_SCALE=40 SUREBOUND_MODELS_SEED=$* $(CARGO) test --locked --test models -- --nocapture mutants)

$(LONG)/enclosures.log: $(SOURCES) | m4 tools
	$(call logged,$(OUTSIDE) tests/outside/enclosures.py --count 1000000 --seed 1)

$(LONG)/inequalities.log: $(SOURCES) | m4 tools
	$(call logged,$(OUTSIDE) tests/outside/inequalities.py --count 14000 --seed 1 --binary target/debug/surebound)

$(LONG)/coq.log: $(SOURCES) | m4 coq tools
	$(call logged,$(OUTSIDE) tests/outside/coq.py proofs/examples tests/outside/functions.bound --binary target/debug/surebound)

$(LONG)/fuzz-%.log: $(SOURCES) | m4 git g++ tools cargo-fuzz
	$(call logged,fuzz/run $* $(FUZZ_MINUTES))

$(LONG)/mutants.log: $(SOURCES) $(filter-out %/survivors.tsv,$(FOR_MUTANTS)) | m4 python3 cargo-mutants
	$(call logged,python3 -B tests/mutation/run.py)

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

# Zig links against an old glibc, so that the wheel installs on clusters.
wheel: m4 tools
	$(TOOLS)/bin/pip install --quiet ziglang auditwheel
	PATH="$(CURDIR)/$(TOOLS)/bin:$$PATH" maturin build --release --zig --compatibility manylinux2014
	$(TOOLS)/bin/auditwheel show target/wheels/*manylinux2014*.whl
	$(TOOLS)/bin/maturin sdist

notices:
	@command -v cargo-about >/dev/null || $(CARGO) install --locked cargo-about --features cli
	$(CARGO) about generate --locked --config notices/about.toml --output-file notices/CRATES.txt notices/about.hbs

# `make bench FOLDERS="a b"` measures other proofs, and `make bench ROWS="T01 U05"` only some of the lemmas.
bench: m4 sollya z3
	$(CARGO) bench --locked --bench files -- $(FOLDERS)
	$(CARGO) bench --locked --bench lemmas -- $(ROWS)

bench-data: m4 arb tools
	$(TOOLS)/bin/pip install --quiet ml_dtypes safetensors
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

cargo-mutants cargo-fuzz:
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
