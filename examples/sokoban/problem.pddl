; @ is the keeper, $ a crate and . a target.
;
;      abcde
;     #######
;   1 #@   ##
;   2 # $$  #
;   3 #  #  #
;   4 #.   .#
;     #######
(define (problem two-crates)
  (:domain sokoban)
  (:objects a1 b1 c1 d1 a2 b2 c2 d2 e2 a3 b3 d3 e3 a4 b4 c4 d4 e4 - cell)
  (:init (keeper a1) (crate b2) (crate c2) (target a4) (target e4)
         (beside a1 b1) (beside b1 c1) (beside c1 d1)
         (beside a2 b2) (beside b2 c2) (beside c2 d2) (beside d2 e2)
         (beside a3 b3) (beside d3 e3)
         (beside a4 b4) (beside b4 c4) (beside c4 d4) (beside d4 e4)
         (above a1 a2) (above b1 b2) (above c1 c2) (above d1 d2)
         (above a2 a3) (above b2 b3) (above d2 d3) (above e2 e3)
         (above a3 a4) (above b3 b4) (above d3 d4) (above e3 e4))
  (:goal (done)))
