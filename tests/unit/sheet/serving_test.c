// Many users on a server: its memory, speeds and power, and the sizes of fleet that follow.
#include <stdlib.h>

#include "tests/unit/sheet/trial.h"

#define LLAMA "use llama-3.3-70b; prompt = 2000; reply = 500; "
#define PAIR LLAMA "use h200-sxm; quant = \"FP8\"; devices = 2; "
#define SMALL "use h100-sxm; use llama-3.1-8b; prompt = 1000; reply = 200; "
#define CRAMPED "use h100-sxm; use qwen3-32b; prompt = 1500; reply = 300; "
#define NEEDS "target = 30 tok/s; need first_token_time <= 1 s; "

static bool holds_with(const char *blocks, const char *changes) {
    return text_equal(text_in(blocks, text_format(arena, "at(known(holds) and holds, %s)", changes)), "true");
}

TEST(users_bring_a_runtime_a_format_a_split_and_a_context) {
    const char *page = LLAMA "use h100-sxm; users = 200; devices = 8";
    assert_text(page, "runtime", "vllm");
    assert_text(page, "split", "tensor");
    assert_near(number_in(page, "weight_bits in bit"), 16);
    assert_near(number_in(page, "kv_bits in bit"), 16);
    assert_near(number_in(page, "context"), 2500);
    assert_text(page, "holds", "true");
}

// 141 GB of weights and 200 caches of 2,500 × 320 KiB are 305 GB, more than four H100s offer at 90%.
TEST(two_hundred_users_of_a_70b_model_take_one_node) {
    const char *page = LLAMA "use h100-sxm; users = 200";
    assert_near(number_in(page, "devices_needed"), 8);
    assert_text(page, "binding", "capacity");
    assert_contains(text_in(page, "first_token_time"), "(does not fit)");
}

// vLLM's log for this model on an H100 at 95%, in llm-d-incubation/llm-d-planner: 244,304 tokens in 37.28 GiB a GPU.
TEST(the_pool_is_the_one_that_vllm_logs) {
    const char *page = "use h100-sxm; use llama-3.3-70b; runtime = \"vllm\"; quant = \"FP8\"; devices = 2; "
                       "memory_share = 95%";
    assert_within(number_in(page, "kv_capacity"), 244304, 0.05);
    assert_within(number_in(page, "kv_pool / 2 in GiB"), 37.28, 0.05);
    assert_within(number_in(page, "at(kv_capacity, kv_quant = \"FP8\") / kv_capacity"), 2, 1e-5);
}

TEST(users_beyond_the_pool_wait_for_room) {
    double room = floor(number_in(PAIR "users = 1", "kv_capacity") / 2500);
    const char *full = text_format(arena, PAIR "users = %g", room),
               *twice = text_format(arena, PAIR "users = %g", 2 * room);
    assert_text(full, "holds", "true");
    ck_assert(!holds_with(full, "users = users + 1"));
    assert_text(twice, "binding", "the cache pool");
    assert_near(number_in(twice, "decode_speed"), number_in(full, "decode_speed"));
    assert_near(number_in(twice, "throughput"), number_in(full, "throughput"));
    assert_near(number_in(twice, "first_token_time"), number_in(full, "first_token_time + reply_time"));
}

TEST(replicas_divide_the_users_and_multiply_output_power_and_cost) {
    const char *one = PAIR "users = 40; rent = 3 USD/h", *three = PAIR "users = 120; replicas = 3; rent = 3 USD/h";
    const char *same[] = {"decode_speed", "first_token_time", "kv_capacity", "cost_per_token", "energy_per_token"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_near(number_in(three, same[i]), number_in(one, same[i]));
    assert_near(number_in(three, "throughput"), 3 * number_in(one, "throughput"));
    assert_near(number_in(three, "total_power"), 3 * number_in(one, "total_power"));
    assert_near(number_in(three, "hourly_cost in USD/h"), 18);
}

TEST(cached_prefixes_narrow_arithmetic_and_drafts_help) {
    const char *page = SMALL "users = 32";
    ck_assert_double_lt(number_in(page, "at(first_token_time, prefix_hit_rate = 80%) / first_token_time"), 0.6);
    ck_assert_double_gt(number_in(page, "at(decode_speed, prefix_hit_rate = 80%) / decode_speed"), 1.1);
    double narrow = number_in(SMALL "users = 1; quant = \"FP8\"", "at(prefill_speed, prompt = 8000)") /
                    number_in(SMALL "users = 1", "at(prefill_speed, prompt = 8000)");
    ck_assert(narrow > 1.2 && narrow < 2);
    double drafted =
        number_in(SMALL "users = 4; draft_tokens = 3; draft_acceptance = 70%; draft_weights = 0.6 GB", "decode_speed") /
        number_in(SMALL "users = 4", "decode_speed");
    ck_assert(drafted > 1.3 && drafted < 1 + 0.7 + 0.49 + 0.343);
}

TEST(power_rises_with_load_up_to_the_budget) {
    const char *page = "use h200-sxm; use llama-3.1-8b; prompt = 1000; reply = 1000; users = %d";
    double before = 200;
    for (int users = 1; users <= 256; users *= 16) {
        double power = number_in(text_format(arena, page, users), "decode_power in W");
        ck_assert(power > before && power <= 700);
        before = power;
    }
}

TEST(what_is_not_modelled_is_refused) {
    assert_contains(messages_in(LLAMA "use h100-sxm; users = 8; devices = 16", "decode_speed"),
                    "a replica on several nodes is not modelled");
    assert_contains(messages_in(PAIR "users = 8; prefill_devices = 2", "decode_speed"),
                    "separate prefill servers are not modelled");
    assert_contains(messages_in(LLAMA "use h100-sxm; users = 8; devices = 3", "decode_speed"), "must divide the heads");
    assert_contains(messages_in(PAIR "users = 8; batch = 4", "decode_speed"), "set `max_batch`");
    assert_contains(messages_in(LLAMA "use m4-10c; users = 8", "decode_speed"), "vLLM cannot serve users");
    assert_contains(messages_in(PAIR "users = 8", "min(decode_speed over device in m3-ultra-80c)"),
                    "cannot serve users");
    assert_contains(views_in("use google-tpu-v6e; use llama-3.1-8b; users = 8; prompt = 99; reply = 99; show verdict"),
                    "No public run backs");
}

TEST(the_verdict_names_what_sets_the_pace) {
    assert_text("use h100-sxm; use llama-3.1-8b; prompt = 100; reply = 500; users = 1", "binding", "bandwidth");
    assert_text("use h100-sxm; use llama-3.1-8b; prompt = 8000; reply = 20; users = 16", "binding", "time on prompts");
    assert_text("use b200-sxm; use gpt-oss-20b; prompt = 100; reply = 500; users = 1", "binding", "overhead");
}

TEST(a_speed_that_lacks_an_input_meets_no_target) {
    const char *page = "use llama-3.1-8b; memory = 80 GB; bandwidth = 3 TB/s; users = 4; prompt = 9; reply = 9; "
                       "target = 5 tok/s";
    assert_text(page, "known(holds)", "false");
    assert_contains(messages_in(page, "devices_needed"), "`compute`");
    assert_contains(messages_in(text_format(arena, "%s; show verdict", page), NULL), "`compute`");
}

TEST(a_released_page_keeps_its_own_users_and_replicas) {
    assert_near(number_in("use rtx-4090; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 512; let users = 200; "
                          "let replicas = 3; let each = decode_speed",
                          "each / decode_speed × users × replicas"),
                600);
}

static const char *random_server(void) {
    const char *devices[] = {"h100-sxm", "b200-sxm", "amd-mi300x", "l40s", "a100-sxm"};
    const char *models[] = {"llama-3.1-8b", "qwen3-32b", "llama-3.3-70b", "qwen3-30b-a3b", "gemma-3-27b"};
    return text_format(arena,
                       "use %s; use %s; runtime = \"%s\"; quant = \"%s\"; prompt = %.0f; reply = %.0f; "
                       "users = %.0f; target = %.0f tok/s; need first_token_time <= %.2f s; ",
                       devices[random_below(COUNT_OF(devices))], models[random_below(COUNT_OF(models))],
                       random_below(2) ? "vllm" : "sglang", random_below(2) ? "FP8" : "BF16", random_scale(100, 8000),
                       random_scale(50, 2000), random_scale(2, 400), random_scale(5, 40), random_scale(0.5, 10));
}

TEST(more_users_slow_each_and_no_speed_beats_its_ceiling) {
    for (int i = 0; i < 40; i++) {
        const char *page = text_format(arena, "%s devices = 4", random_server());
        assert_text(page,
                    "decode_speed < decode_ceiling and throughput < throughput_ceiling and "
                    "first_token_time > prompt / prefill_ceiling and first_token_p95 >= first_token_time and "
                    "at(decode_speed, users = 2 × users) <= decode_speed and "
                    "at(first_token_time, users = 2 × users) >= first_token_time",
                    "true");
    }
}

TEST(the_most_users_hold_and_one_more_does_not) {
    int served = 0;
    for (int i = 0; i < 25; i++) {
        const char *page = text_format(arena, "%s devices = 2; replicas = %u", random_server(), 1 + random_below(3));
        double most = number_in(page, "max_users");
        served += most > 0;
        ck_assert_msg(most == 0 || holds_with(page, "users = max_users"), "%s", page);
        ck_assert_msg(!holds_with(page, "users = max_users + 1"), "%s", page);
    }
    ck_assert_int_gt(served, 12);
}

TEST(no_smaller_fleet_holds_than_the_devices_needed) {
    int found = 0;
    for (int i = 0; i < 15; i++) {
        const char *page = random_server();
        if (text_equal(text_in(page, "known(devices_needed)"), "false"))
            continue;
        found++;
        int needed = (int)number_in(page, "devices_needed");
        ck_assert_msg(holds_with(page, "devices = best_split, replicas = devices_needed / best_split"), "%s", page);
        for (int split = 1; split < needed && split <= 8; split *= 2)
            ck_assert_msg(
                !holds_with(page, text_format(arena, "devices = %d, replicas = %d", split, (needed - 1) / split)), "%s",
                page);
    }
    ck_assert_int_gt(found, 8);
}

// More replicas mend the speed, and fewer the cost.
TEST(a_budget_leaves_a_window_of_fleets_or_none) {
    const char *page = PAIR NEEDS "users = 200; rent = 1 USD/h; need hourly_cost <= %g USD/h";
    double needed = number_in(text_format(arena, page, 1e6), "replicas_needed");
    assert_near(number_in(text_format(arena, page, 2 * needed), "replicas_needed"), needed);
    assert_text(text_format(arena, page, 2 * needed - 1), "replicas_needed", "no answer");
}

TEST(a_server_is_advised_to_add_replicas_or_change_its_split) {
    const char *verdict = views_in(PAIR NEEDS "users = 600; show verdict");
    assert_contains(verdict, "replicas of 2 × NVIDIA H200 SXM");
    assert_contains(verdict, "replicas of 4 × NVIDIA H200 SXM");
    ck_assert_ptr_null(strstr(verdict, "Q8_0"));
}

TEST(no_remedy_takes_far_more_devices_than_another_split) {
    // One H100 has little room beside this model, so pairs need less than half as many.
    const char *verdict = views_in(CRAMPED "request_rate = 20 req/s; need first_token_p95 <= 1 s; show verdict");
    assert_contains(verdict, "replicas of 2 × NVIDIA H100 SXM");
    ck_assert_ptr_null(strstr(verdict, "replicas of NVIDIA H100 SXM"));
    const char *offer = strstr(verdict, "Admit at most ");
    ck_assert_ptr_nonnull(offer);
    double rate = strtod(offer + strlen("Admit at most "), NULL);
    assert_text(text_format(arena, CRAMPED "request_rate = %g req/s; need first_token_p95 <= 1 s", rate), "holds",
                "true");
    assert_text(text_format(arena, CRAMPED "request_rate = %g req/s; need first_token_p95 <= 1 s", 1.3 * rate),
                "known(holds) and holds", "false");
}

TEST(a_need_that_no_fleet_meets_is_told_with_its_cause) {
    const char *hasty =
        "use h100-sxm; use llama-3.3-70b; quant = \"FP8\"; devices = 2; users = 8; prompt = 32000; reply = 200; "
        "need first_token_time <= 500 ms; show verdict; show plans over device in h100-sxm";
    assert_contains(views_in(hasty), "More replicas would not help: one user alone gets");
    assert_contains(views_in(hasty), "Shorten the prompt to 4,000 tokens, and run");
    assert_contains(views_in(hasty), "On 8 × NVIDIA H100 SXM, one user alone gets");
    const char *large = "use deepseek-r1; devices = 8; users = 100; prompt = 1000; reply = 300; show verdict; use ";
    assert_contains(views_in(text_format(arena, "%sh100-sxm", large)), "Even a whole node of 8 cannot hold it");
    assert_contains(views_in(text_format(arena, "%sb200-sxm", large)), "Data-parallel attention");
}

TEST(a_hopeless_request_rate_gets_its_verdict_within_the_limit_of_steps) {
    assert_contains(views_in("use l40s; use kimi-k2.5; request_rate = 0.2 req/s; prompt = 20000; reply = 20; "
                             "target = 10 tok/s; need first_token_time <= 500 ms; runtime = \"sglang\"; show verdict"),
                    "does not fit");
}

// Two H200s hold the model but miss the target, and no single GPU does better.
TEST(the_least_machine_for_a_server_may_be_wider_than_its_memory_asks) {
    const char *shown = views_in("use h200-sxm; use llama-3.3-70b; quant = \"FP8\"; devices = 2; users = 64;"
                                 "prompt = 2000; reply = 500; target = 30 tok/s; show least_devices");
    assert_contains(shown, "is 2 × NVIDIA B200");
    ck_assert_ptr_null(strstr(views_in("use h100-sxm; use llama-3.1-8b; users = 16; prompt = 2000; reply = 500;"
                                       "target = 30 tok/s; show least_devices"),
                              "× Intel Xeon"));
}

TEST(the_least_machine_tells_its_replicas_and_why_there_is_none) {
    const char *page =
        "use h100-sxm; use llama-3.1-8b; prompt = 2000; reply = 500; target = 40 tok/s; %s; show least_devices";
    assert_contains(views_in(text_format(arena, page, "users = 100; replicas = 4")), "in 4 replicas");
    assert_contains(views_in(text_format(arena, page, "users = 5000")), "without more replicas");
    assert_contains(views_in(text_format(arena, page, "users = 8; rent = 2 USD/h; need hourly_cost <= 9 USD/h")),
                    "no prices");
}
