; A keeper pushes crates, one at a time, until every target has one. Walls are cells that are
; not there.
(define (domain sokoban)
  (:requirements :adl :derived-predicates)
  (:types cell direction)
  (:constants north south east west - direction)
  (:predicates (keeper ?c - cell)
               (crate ?c - cell)
               (target ?c - cell)
               (above ?upper ?lower - cell)
               (beside ?left ?right - cell)
               (leads ?from - cell ?d - direction ?to - cell)
               (done))

  (:derived (leads ?from - cell ?d - direction ?to - cell)
    (or (and (= ?d north) (above ?to ?from))
        (and (= ?d south) (above ?from ?to))
        (and (= ?d east) (beside ?from ?to))
        (and (= ?d west) (beside ?to ?from))))

  (:derived (done) (forall (?c - cell) (imply (target ?c) (crate ?c))))

  (:action walk
    :parameters (?d - direction ?from ?to - cell)
    :precondition (and (keeper ?from) (leads ?from ?d ?to) (not (crate ?to)))
    :effect (and (keeper ?to) (not (keeper ?from))))

  (:action push
    :parameters (?d - direction ?from ?to ?beyond - cell)
    :precondition (and (keeper ?from) (leads ?from ?d ?to) (leads ?to ?d ?beyond)
                       (crate ?to) (not (crate ?beyond)))
    :effect (and (keeper ?to) (crate ?beyond) (not (keeper ?from)) (not (crate ?to)))))
