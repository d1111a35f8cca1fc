; Sussman's anomaly: whichever goal is reached first has to be undone for the other.
;
;                 red
;   blue          green
;   red  green    blue
;   ----------    -----
(define (problem sussman)
  (:domain blocks)
  (:objects red green blue - block)
  (:init (on-table red) (on blue red) (clear blue)
         (on-table green) (clear green)
         (arm-free))
  (:goal (and (on red green) (on green blue))))
