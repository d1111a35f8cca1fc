; One arm restacks blocks on a table that has room for all of them.
(define (domain blocks)
  (:requirements :strips :typing)
  (:types block)
  (:predicates (on ?upper ?lower - block)
               (on-table ?b - block)
               (clear ?b - block)
               (holding ?b - block)
               (arm-free))

  (:action lift
    :parameters (?b - block)
    :precondition (and (arm-free) (clear ?b) (on-table ?b))
    :effect (and (holding ?b) (not (arm-free)) (not (clear ?b)) (not (on-table ?b))))

  (:action lift-off
    :parameters (?b ?lower - block)
    :precondition (and (arm-free) (clear ?b) (on ?b ?lower))
    :effect (and (holding ?b) (clear ?lower)
                 (not (arm-free)) (not (clear ?b)) (not (on ?b ?lower))))

  (:action set-down
    :parameters (?b - block)
    :precondition (holding ?b)
    :effect (and (arm-free) (clear ?b) (on-table ?b) (not (holding ?b))))

  (:action set-on
    :parameters (?b ?lower - block)
    :precondition (and (holding ?b) (clear ?lower))
    :effect (and (arm-free) (clear ?b) (on ?b ?lower)
                 (not (holding ?b)) (not (clear ?lower)))))
