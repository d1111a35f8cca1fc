; No causal link orders the first three steps. Only threats do.
(define (problem party)
  (:domain gatecrasher)
  (:init (on-ground))
  (:goal (at-window)))
