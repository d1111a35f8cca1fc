; An uninvited guest can reach the upstairs window only from a ladder that stands on a box.
(define (domain gatecrasher)
  (:requirements :strips :negative-preconditions)
  (:predicates (box-at-house) (ladder-on-box) (on-ground) (on-box) (at-window))

  (:action move-box
    :precondition (and (on-ground) (not (ladder-on-box)))
    :effect (box-at-house))

  (:action put-ladder-on-box
    :precondition (on-ground)
    :effect (ladder-on-box))

  (:action climb-box
    :precondition (on-ground)
    :effect (and (on-box) (not (on-ground))))

  (:action climb-ladder
    :precondition (and (on-box) (ladder-on-box) (box-at-house))
    :effect (and (at-window) (not (on-box)))))
