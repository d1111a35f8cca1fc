engine_part(networks lyceum_core)
engine_part(formats lyceum_inference_networks lyceum_learning_input system::pugixml)
engine_part(exact lyceum_inference_networks system::highway)
engine_part(sampling lyceum_inference_networks)
engine_part(queries lyceum_inference_exact lyceum_inference_formats lyceum_inference_sampling)

lyceum_library(lyceum_inference_operations SOURCES operations/*.cc LINKS
  lyceum_inference_queries
  lyceum_runtime)
