import { AdminService } from "@proto/admin_pb";
import { clientOf } from "@/api/client";

export const admin = clientOf(AdminService);
