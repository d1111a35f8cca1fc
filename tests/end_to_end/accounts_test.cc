#include <gmock/gmock.h>

#include <map>
#include <set>

#include "lyceum/v1/admin.pb.h"
#include "lyceum/v1/jobs.pb.h"
#include "services/runtime/retry.h"
#include "tests/support/lab.h"
#include "tests/support/planning_tasks.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;
using testing::Not;

v1::Role LeastRole(const MethodDescriptor& method) {
  const std::set<std::string> for_admins = {"DeleteUser", "SetRetention", "CreateBackup",
                                            "ReadBackup", "RestoreBackup"};
  if (for_admins.contains(method.name())) return v1::ROLE_ADMIN;
  const bool is_for_staff =
      method.service()->name() == "AdminService" || method.name() == "PublishReference";
  return is_for_staff ? v1::ROLE_STAFF : v1::ROLE_STUDENT;
}

TEST(AccessTest, EveryMethodIsOpenToItsRolesAndNoOther) {
  const Lab lab(Store::kSqlite);
  lab.Out("as ada key create k --service games --method ChooseMove > $T/key");
  const auto methods = AllMethods();
  ASSERT_GT(methods.size(), 60);
  for (const MethodDescriptor* method : methods) {
    if (method->name() == "SignIn") continue;  // It takes a code instead.
    SCOPED_TRACE(method->full_name());
    const MessagePtr request = NewMessage(*method->input_type());
    // Some trainers need no input.
    if (auto* const run = MutablePart<v1::RunOptions>(*request)) run->set_time_limit_seconds(0.01);
    const auto refusal = [&](const CallOptions& options) {
      const absl::Status status =
          lab.server().Invoke(*method, *request, *NewMessage(*method->output_type()), options);
      const bool is_refused = absl::IsPermissionDenied(status) || absl::IsUnauthenticated(status) ||
                              absl::IsUnimplemented(status);
      return is_refused ? ReasonOf(status) : "";
    };
    const std::map<v1::Role, CallOptions> holders = {
        {v1::ROLE_METRICS, {lab.server().Token("metrics")}},
        {v1::ROLE_STUDENT, lab.As("ada")},
        {v1::ROLE_STAFF, lab.As("ta")},
        {v1::ROLE_ADMIN, {}}};
    for (const auto& [role, options] : holders)
      EXPECT_EQ(refusal(options), role < LeastRole(*method) ? "ROLE_TOO_LOW" : "") << role;
    EXPECT_EQ(refusal({""}), "TOKEN_MISSING");
    const bool is_move = method->name() == "ChooseMove" || method->name() == "Analyze";
    EXPECT_EQ(refusal(lab.As("key")), is_move ? "" : "KEY_LIMITED");
  }
  EXPECT_EQ(lab.Out("for u in ada key ta; do curl -so /dev/null -w '%{http_code} ' --oauth2-bearer "
                    "$(< $T/$u) " +
                    lab.server().url() + "/metrics; done"),
            "403 403 200 ");
}

TEST(AccessTest, StaffChangeOnlyStudents) {
  const Lab lab(Store::kSqlite);
  lab.Out("lyceum user add prof --role admin");
  for (const char* words :
       {"user role ta admin", "user role ada staff", "user add x --role staff",
        "user reissue admin", "user reissue prof", "user revoke prof", "user disable prof",
        "admin quota --user ta --jobs 9", "admin quota --role staff --jobs 9"})
    EXPECT_THAT(lab.Err(std::string("as ta ") + words), HasSubstr("only students"));
  EXPECT_THAT(lab.Err("lyceum user disable admin"), HasSubstr("cannot be changed"));
  EXPECT_THAT(lab.Err("as ta user add Metrics"), HasSubstr("the server's own"));
  EXPECT_THAT(lab.Err("as ta user add ''"), HasSubstr("cannot be a user name"));
  EXPECT_THAT(lab.Err("as ta user disable ada; as ada whoami"), HasSubstr("disabled"));
  EXPECT_THAT(lab.Err("as ta user enable ada; as ta user reissue ada > $T/new; as ada whoami"),
              HasSubstr("does not know"));
  // The staff member has seen this token.
  EXPECT_THAT(lab.Err("as new whoami; lyceum user role ada admin; as new whoami"),
              HasSubstr("does not know"));
}

TEST(AccessTest, AKeyReachesNothingStoredAndKeepsToItsLimits) {
  const Lab lab(Store::kSqlite);
  lab.Out(
      "as ada model upload examples/learning/tennis.model m;"
      "as ada key create l --service learning > $T/l; as ada key create p --service planning "
      "--rate 1 > $T/p");
  EXPECT_THAT(lab.Err("as l model describe m"), HasSubstr("cannot use stored files"));
  EXPECT_THAT(lab.Err("as l train examples/learning/tennis.csv --out m"),
              HasSubstr("cannot store"));
  EXPECT_THAT(lab.Err("as p plan $BLOCKS --time-limit 3"), HasSubstr("between 0 and 2 seconds"));
  absl::Status status;
  for (int i = 0; i < 100 && ReasonOf(status) != "RATE_LIMITED"; ++i)
    status = lab.server().Call<v1::CheckResponse>(v1::CheckRequest(), lab.As("p")).status();
  EXPECT_THAT(RetryWaitOf(status), testing::Optional(testing::Le(std::chrono::seconds(1))));
  EXPECT_THAT(lab.Out("as p plan $BLOCKS"), HasSubstr("cost = 6"));  // It waits.
  EXPECT_THAT(lab.Err("as ta admin service planning off; as p plan $BLOCKS"),
              HasSubstr("switched"));
  EXPECT_THAT(lab.Err("as ada job submit plan $BLOCKS"), HasSubstr("switched"));
  lab.Out("as ta plan $BLOCKS; as ta admin service planning on; as ada plan $BLOCKS");
  EXPECT_EQ(lab.Out("as ada key revoke p; as bob key list; as ada key list"),
            "revoked p\nl\tLearningService\t5 a second\t2 s a call\n");
  EXPECT_THAT(lab.Err("as p plan $BLOCKS"), HasSubstr("does not know"));
  EXPECT_THAT(lab.Err("as ta user revoke ada; as l list"), HasSubstr("does not know"));
}

TEST(RosterTest, SlipsCostNeitherNamesNorTokens) {
  const Lab lab(Store::kSqlite);
  lab.folder().Write("latin.csv", "Name,Username\nJos\xE9,jose\n");
  lab.folder().Write("good.csv", "Name,Username\nTom A,ta\nLi,li\n");
  EXPECT_THAT(lab.Err("lyceum user import $T/latin.csv --out $T/out"), HasSubstr("UTF-8"));
  EXPECT_THAT(lab.Out("lyceum user import $T/good.csv --out $T/out 2>&1"),
              HasSubstr("'ta' is a user with another role"));
  EXPECT_THAT(lab.Err("lyceum admin usage --out $T/out"), HasSubstr("tokens"));
  EXPECT_THAT(lab.Err("lyceum admin backup --out $T/out"), HasSubstr("tokens"));
}

TEST(PublishingTest, AnAdminWithdrawsTheModelOfSomeoneWhoHasLeftTheStaff) {
  const Lab lab(Store::kSqlite);
  lab.Out(
      "as ta model upload examples/learning/tennis.model m; as ta model publish m; lyceum user "
      "role ta student");
  EXPECT_THAT(lab.Out("as ada model list"), HasSubstr("m@1"));
  lab.Out("lyceum model publish m --withdraw");
  EXPECT_EQ(lab.Out("as ada model list"), "");
}

TEST(BatchQuotaTest, ARerunSubmitsTheJobsThatWereTurnedAway) {
  const Lab lab(Store::kSqlite);
  const std::string run = "as ada batch run examples/blocks --name b --out $T/b";
  // The batch waits behind a job that never ends, until its service is off.
  lab.Out(
      "lyceum job submit train examples/learning/tennis.csv --learner network --option "
      "epochs=10000000; "
      "until lyceum job list --state running | grep -q .; do sleep 0.02; done");
  lab.Out(run + " --no-wait; lyceum admin service planning off; lyceum job cancel 1");
  const Finished report = lab.Run("as ada batch report b --wait --out $T/b");
  EXPECT_EQ(report.status, 4);
  EXPECT_THAT(report.out, HasSubstr("1 job turned away"));
  lab.Out("lyceum admin service planning on; " + run);
}

TEST(RosterTest, ARerunAddsOnlyNewPeopleAndLosesNoToken) {
  const Lab lab(Store::kSqlite);
  const std::string roster =
      "\xef\xbb\xbf"
      "AI 101;;\r\nLast name;First name;E-mail\r\nWu;=1+1;WU@lab.example\r\n;;\r\n";
  lab.folder().Write("1.csv", roster);
  lab.folder().Write("2.csv", roster + "Li;\"Mei; Lin\";li@lab.example\r\n");
  // The place for the file's draft is taken, so the tokens cannot be written.
  lab.Err("mkdir $T/out.new; as ta user import $T/1.csv --out $T/out");
  EXPECT_THAT(lab.Out("rmdir $T/out.new; as ta user list"),
              HasSubstr("wu@lab.example\tstudent\tno token"));
  EXPECT_THAT(lab.Out("as ta user import $T/1.csv --out $T/out"), HasSubstr("1 token"));
  EXPECT_THAT(lab.Out("as ta user import $T/2.csv --out $T/out"),
              HasSubstr("2 on the roster, 1 new; 1 token"));
  EXPECT_EQ(lab.Out("stat -c %a $T/out; cut -d , -f 1,2 $T/out"),
            "600\nuser,name\nwu@lab.example,'=1+1 Wu\nli@lab.example,\"Mei; Lin Li\"\n");
  EXPECT_EQ(
      lab.Out(
          "for t in $(grep -o 'lyc_.*' $T/out); do lyceum whoami --token $t | grep ^user; done"),
      "user     wu@lab.example\nuser     li@lab.example\n");
  EXPECT_THAT(lab.Out("as ta admin usage"), HasSubstr(",wu@lab.example,'=1+1 Wu,1,0,0.000\n"));
  EXPECT_THAT(lab.Out("as ta user revoke li@lab.example; as ta user import $T/2.csv --out $T/out"),
              HasSubstr("0 tokens"));
  EXPECT_THAT(lab.Err("as ta user import $T/2.csv --out $T/1.csv"),
              HasSubstr("not a file of tokens"));
  for (const auto& [text, complaint] :
       {std::pair("Username\nzoe\nAdmin\n", ":3: the name 'admin'"),
        std::pair("Student ID\n1.23457E+11\n", "lost digits"), std::pair("Name\nZoe\n", "--column"),
        std::pair("ID,Name\n1,Zoe\n1,Kim\n", "someone else's")}) {
    lab.folder().Write("bad.csv", text);
    EXPECT_THAT(lab.Err("as ta user import $T/bad.csv --out $T/out"), HasSubstr(complaint));
  }
  EXPECT_THAT(lab.Out("as ta user list"), Not(HasSubstr("zoe")));
}

TEST(QuotaTest, OneStudentCannotFillTheQueue) {
  const Lab lab(Store::kSqlite);
  lab.folder().Write("d", EndlessTask().domain);
  lab.folder().Write("p", EndlessTask().problem);
  lab.Out("lyceum job submit plan $T/d $T/p");
  ASSERT_TRUE(lab.server().EventuallyBusy(1));
  // A twentieth of 40 places is two.
  EXPECT_THAT(lab.Out("for i in 1 2 3; do as ada plan $BLOCKS 2>&1 & done; wait -n || true;"
                      "lyceum job cancel 1; as bob plan $BLOCKS; wait"),
              testing::StartsWith(
                  "lyceum: too many of your requests are waiting; try again in 1 s\nstopping"));
}

TEST(FairnessTest, AStudentsJobTakesTheNextFreeSlotAheadOf2000) {
  const Lab lab;
  v1::SubmitJobsRequest many;
  for (int i = 0; i < 1000; ++i)
    many.add_jobs()->mutable_request()->PackFrom(EndlessTask().ToRequest());
  for (int i = 0; i < 2; ++i) Must(lab.server().Call<v1::SubmitJobsResponse>(many));
  ASSERT_TRUE(lab.server().EventuallyBusy(1));
  EXPECT_THAT(lab.Out("as ada job submit plan $BLOCKS; as ada job get 2001"),
              HasSubstr("queued, place 1\n"));
  // Had another of the 2,000 taken the one worker, it would have kept it.
  EXPECT_THAT(lab.Out("lyceum job cancel 1; as ada job wait 2001; as ada job get 2001"),
              HasSubstr("planner nolan"));
  EXPECT_EQ(lab.Out("lyceum job list --state done | cut -f 1"), "1\n");
}

class AccountsTest : public testing::TestWithParam<Store> {};

TEST_P(AccountsTest, UsersSeeTheirOwnAndWhatIsPublished) {
  const Lab lab(GetParam());
  lab.Out("as ada job submit plan $BLOCKS; as ta model upload examples/learning/tennis.model m");
  for (const char* words :
       {"bob job get 1", "ta job cancel 1", "bob job replay 1", "bob model describe m"})
    EXPECT_THAT(lab.Err(std::string("as ") + words), HasSubstr("you have no"));
  EXPECT_EQ(lab.Out("as bob job list; as bob model list"), "");
  EXPECT_EQ(lab.Out("as ta model publish m; as bob model list; as bob model download m --out $T/m;"
                    "cmp $T/m examples/learning/tennis.model"),
            "m@1\tpublished by you\nm@1\tpublished by ta\nm@1\n");
  EXPECT_THAT(lab.Err("as bob model delete m --all"), HasSubstr("only ta"));
  EXPECT_THAT(lab.Err("lyceum train examples/learning/tennis.csv --out m; lyceum model publish m"),
              HasSubstr("ta has published"));
  const std::string described = lab.Out("as bob job wait $(as bob job submit model describe m)");
  EXPECT_THAT(lab.Err("as ta model delete m --all; as bob model describe m"),
              HasSubstr("you have no"));
  EXPECT_THAT(lab.Out("as ta whoami"), HasSubstr("0.0 MB"));
  EXPECT_EQ(lab.Out("as bob job wait $(as bob job replay 2)"), described);

  lab.Out(
      "as bob train examples/learning/tennis.csv --out own; lyceum admin delete-user bob --yes");
  EXPECT_THAT(lab.Err("as bob whoami"), HasSubstr("does not know"));
  EXPECT_THAT(lab.Out("lyceum admin usage"), Not(HasSubstr("bob")));
  EXPECT_EQ(lab.Out("lyceum user add bob > $T/bob; as bob job list; as bob model list"), "");
  EXPECT_EQ(Must(lab.server().Call<v1::WhoAmIResponse>(v1::WhoAmIRequest(), lab.As("bob")))
                .stored_bytes(),
            0);
  EXPECT_NE(lab.Out("lyceum admin retention 1 > /dev/null; as ada job list"), "");
  lab.Out("lyceum admin retention 0.000001");
  EXPECT_TRUE(Eventually([&] { return lab.Out("as ada job list").empty(); }));
}

TEST_P(AccountsTest, QuotasRefuseAndSayWhenToRetry) {
  const Lab lab(GetParam());
  lab.folder().Write("d", EndlessTask().domain);
  lab.folder().Write("p", EndlessTask().problem);
  EXPECT_EQ(lab.Out("as ta admin quota --role student --jobs 2 > /dev/null; as ta admin quota "
                    "--user ada --cpu-seconds 1"),
            "1 CPU second a day, 2 queued jobs, 100 MB, 50 requests a second\n");
  lab.Out("lyceum job submit plan $T/d $T/p");
  ASSERT_TRUE(lab.server().EventuallyBusy(1));
  lab.Out(
      "as ada job submit plan $T/d $T/p --time-limit 1; as ada job submit plan $BLOCKS "
      "--request-id r");
  EXPECT_THAT(lab.Err("as ada job submit plan $BLOCKS"),
              HasSubstr("2 jobs waiting or running; try again in"));
  EXPECT_THAT(lab.Err("lyceum job cancel 1; as ada job wait 3"),
              HasSubstr("CPU seconds are spent"));
  EXPECT_EQ(lab.Out("as ada job submit plan $BLOCKS --request-id r"), "3\n");
  const absl::Status spent =
      lab.server().Call<v1::CheckResponse>(v1::CheckRequest(), lab.As("ada")).status();
  EXPECT_EQ(ReasonOf(spent), "CPU_QUOTA");
  EXPECT_THAT(RetryWaitOf(spent), testing::Optional(testing::Le(std::chrono::hours(24))));
  EXPECT_THAT(lab.Out("lyceum admin usage"), testing::ContainsRegex(",ada,,[0-9]+,1,1\\."));
  lab.Out(
      "as ta admin quota --user ada --reset; as ada plan $BLOCKS; as bob game move connect4 "
      "--depth 9");
  EXPECT_GT(Must(lab.server().Call<v1::WhoAmIResponse>(v1::WhoAmIRequest(), lab.As("bob")))
                .cpu_seconds_today(),
            0);
  EXPECT_THAT(lab.Err("as ta admin quota --user bob --storage 0; as bob model upload "
                      "examples/learning/tennis.model m"),
              HasSubstr("0 MB of storage"));
  lab.Out("lyceum job submit plan $T/d $T/p");
  ASSERT_TRUE(lab.server().EventuallyBusy(1));
  EXPECT_THAT(lab.Err("as ada job submit plan $BLOCKS; as ta admin quota --user ada --storage 0;"
                      "lyceum job cancel 4; as ada job wait 5"),
              HasSubstr("your storage is full"));
}

TEST_P(AccountsTest, ABackupMovesALabToTheOtherStore) {
  const Lab old(GetParam());
  const Lab fresh(GetParam() == Store::kSqlite ? Store::kPostgres : Store::kSqlite, false);
  old.folder().Write("big", Example("blocks").problem + ";" + std::string(3 << 20, 'x'));
  old.Out(
      "as ada job wait $(as ada job submit plan examples/blocks/domain.pddl $T/big);"
      "as ta train examples/learning/tennis.csv --out m; as ta model upload "
      "examples/learning/tennis.model m;"
      "as ta model delete m@1; as ta model publish m; as ada key create k --service game > $T/key;"
      "lyceum admin service mdp off; lyceum admin quota --user ada --jobs 7; lyceum admin usage;"
      "lyceum admin backup --out $T/b");
  fresh.Out("cp " + old.folder().path().string() + "/* $T");
  for (const char* damage : {"head -c -5 $T/b", "sed s/xxxxx/xxyxx/ $T/b", "echo other"})
    EXPECT_THAT(fresh.Err(std::string(damage) + " | lyceum admin restore -"), HasSubstr("backup"));
  fresh.Out("lyceum admin restore $T/b");
  const std::string tour =
      "lyceum user list; lyceum admin settings; as ada whoami | cut -d , -f 2-; as ada job get 1; "
      "as ada key list;"
      "as ada job wait $(as ada job replay 1); as bob model describe m; as key game move tictactoe "
      "--seed 1;"
      "as ta train examples/learning/tennis.csv --out m | grep stored; as ta model list; lyceum "
      "admin usage | cut -d , -f 2";
  EXPECT_EQ(fresh.Out(tour), old.Out(tour));
  EXPECT_THAT(fresh.Err("lyceum admin restore $T/b"), HasSubstr("this store has"));
}

LYCEUM_ON_EACH_STORE(AccountsTest);

TEST(SharedAccountsTest, AChangeReachesTheOtherServers) {
  const Lab lab(Store::kPostgres);
  const TestServer other(lab.Flags());
  const auto is_known = [&](const std::string& user) {
    return other.Call<v1::WhoAmIResponse>(v1::WhoAmIRequest(), lab.As(user)).ok();
  };
  EXPECT_TRUE(is_known("ada"));
  lab.Out("as ta user reissue ada > $T/new");
  EXPECT_TRUE(Eventually([&] { return is_known("new"); }));
  EXPECT_FALSE(is_known("ada"));
}

}  // namespace
}  // namespace lyceum::test
