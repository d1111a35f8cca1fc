; The direct road from the depot to the harbour is longer than the way past the mill.
;
;   depot --2-- mill --3-- harbour ~~12.5~~ jetty --4-- lighthouse
;     \__________9__________/
(define (problem island-post)
  (:domain logistics)
  (:objects depot mill harbour jetty lighthouse - place
            mainland-van island-van - van
            boat - ferry
            lamp flour - parcel)
  (:init (at mainland-van depot) (at boat harbour) (at island-van jetty)
         (at lamp depot) (at flour mill)
         (road depot mill) (= (distance depot mill) 2)
         (road mill depot) (= (distance mill depot) 2)
         (road mill harbour) (= (distance mill harbour) 3)
         (road harbour mill) (= (distance harbour mill) 3)
         (road depot harbour) (= (distance depot harbour) 9)
         (road harbour depot) (= (distance harbour depot) 9)
         (crossing harbour jetty) (= (distance harbour jetty) 12.5)
         (crossing jetty harbour) (= (distance jetty harbour) 12.5)
         (road jetty lighthouse) (= (distance jetty lighthouse) 4)
         (road lighthouse jetty) (= (distance lighthouse jetty) 4)
         (= (total-cost) 0))
  (:goal (and (at lamp lighthouse) (at flour jetty)))
  (:metric minimize (total-cost)))
