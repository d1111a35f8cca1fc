"""Requests for first-order and propositional logic."""

from lyceum.requests.fields import Options, spelt_options
from lyceum.sources import File, source
from lyceum.tptp import with_includes
from lyceum.v1 import logic_pb2, sat_pb2
from lyceum.v1.common_pb2 import RunOptions


def _language(name: str) -> str:
    return f"LOGIC_LANGUAGE_{name.upper() or 'UNSPECIFIED'}"


def prove(problem: File, *, goal: str = "", prover: str = "", answers: int = 0, language: str = "",
          run: RunOptions | None = None) -> logic_pb2.ProveRequest:
    """Decides a first-order goal. The outcome is solved if it follows, and unsolvable if not."""
    main, *includes = with_includes(problem)
    return logic_pb2.ProveRequest(problem=main, includes=includes, goal=goal, prover=prover,
                                  max_answers=answers, language=_language(language), run=run)


def clausify(problem: File, *, goal: str = "", steps: bool = False, definitional: bool = False,
             language: str = "", run: RunOptions | None = None) -> logic_pb2.ClausifyRequest:
    """Converts first-order axioms and the negated goal to clauses."""
    main, *includes = with_includes(problem)
    return logic_pb2.ClausifyRequest(problem=main, includes=includes, goal=goal, steps=steps,
                                     definitional=definitional, language=_language(language),
                                     run=run)


def unify(left: str, right: str, *, language: str = "",
          run: RunOptions | None = None) -> logic_pb2.UnifyRequest:
    """Finds the most general unifiers of two terms."""
    return logic_pb2.UnifyRequest(left=left, right=right, language=_language(language), run=run)


def sat(formula: File, *, models: int = 1, solver: str = "", options: Options = None,
        run: RunOptions | None = None) -> sat_pb2.SatisfyRequest:
    """Finds up to so many models of a DIMACS file or of propositional sentences."""
    return sat_pb2.SatisfyRequest(formula=source(formula), max_models=models, solver=solver,
                                  options=spelt_options(options), run=run)


def count_models(formula: File, *, run: RunOptions | None = None) -> sat_pb2.CountModelsRequest:
    """Counts the models exactly. The count comes in decimal, for `int`."""
    return sat_pb2.CountModelsRequest(formula=source(formula), run=run)


def entails(formula: File, query: str, *, solver: str = "", options: Options = None,
            run: RunOptions | None = None) -> sat_pb2.CheckEntailmentRequest:
    """Asks whether a sentence follows. The outcome is solved if so, and unsolvable if not."""
    return sat_pb2.CheckEntailmentRequest(formula=source(formula), query=query, solver=solver,
                                          options=spelt_options(options), run=run)
